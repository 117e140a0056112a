var a00031 =
[
    [ "put", "a00031.html#a23c74edadb2082cf1b8d17a4316bd3a6", null ],
    [ "put", "a00031.html#aa6724e398536c5695195e2ce686a937a", null ]
];