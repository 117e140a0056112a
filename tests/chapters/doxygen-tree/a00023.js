var a00023 =
[
    [ "~Pump", "a00023.html#a267110970a4eb99ef63014945e372762", null ],
    [ "stop_now", "a00023.html#a6e7fba966a5021dfd1a4654b95f9c7ec", null ]
];