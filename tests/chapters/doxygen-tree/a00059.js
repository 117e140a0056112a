var a00059 =
[
    [ "spin", "a00059.html#a0442a9462dfe71df8b4f74e6a5954350", null ]
];