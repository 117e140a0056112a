var examples =
[
    [ "demo.cpp", "a00100.html", null ]
];