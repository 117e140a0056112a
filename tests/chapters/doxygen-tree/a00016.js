var a00016 =
[
    [ "Aux", "a00079.html", null ],
    [ "Buf", "a00083.html", null ],
    [ "Buf&lt; T * &gt;", "a00087.html", null ]
];