var namespaces_dup =
[
    [ "core", "https://example.org/core/structcore_1_1Error.html", null ],
    [ "io", "a00016.html", "a00016" ]
];