var a00095 =
[
    [ "inner", "a00095.html#a2b82222aba78e27ec34a043fbd75fffa", null ]
];