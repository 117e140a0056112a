var a00039 =
[
    [ "Lock", "a00039.html#a8de073b7bef3825a085581f584c43e1b", null ],
    [ "take", "a00039.html#a6b07d12b727cd4b84ef7ff7d392a8f52", null ],
    [ "hook", "a00039.html#a368d6f099bd3970a4075b2e32a35d979", null ]
];