var index =
[
    [ "Setup", "a00101.html", null ]
];