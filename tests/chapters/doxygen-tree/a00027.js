var a00027 =
[
    [ "operator()", "a00027.html#a57a58187ff61123bb3291108de9c2385", null ],
    [ "operator<", "a00027.html#a03ff4587d9e71343adebc3256cd20bec", null ],
    [ "operator[]", "a00027.html#a3a959b4e295c6b694fb4131cccf14370", null ]
];