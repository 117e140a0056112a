var files_dup =
[
    [ "hard.h", "a00005.html", "a00005" ]
];