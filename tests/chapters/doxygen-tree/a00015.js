var a00015 =
[
    [ "Sock", "a00099.html", null ]
];