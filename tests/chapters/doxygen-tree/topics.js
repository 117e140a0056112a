var topics =
[
    [ "Network", "a00014.html", "a00014" ]
];