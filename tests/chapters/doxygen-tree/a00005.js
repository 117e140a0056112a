var a00005 =
[
    [ "Pump", "a00023.html", "a00023" ],
    [ "Grid", "a00027.html", "a00027" ],
    [ "Log", "a00031.html", "a00031" ],
    [ "Oops", "a00035.html", null ],
    [ "Lock", "a00039.html", "a00039" ],
    [ "Paint", "a00043.html", null ],
    [ "Demo", "a00047.html", null ],
    [ "Vec", "a00051.html", null ],
    [ "Bits", "a00055.html", null ],
    [ "Motor", "a00059.html", "a00059" ],
    [ "Turbo", "a00063.html", null ],
    [ "K&lt; AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 1 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 2 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 3 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 4 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 5 &gt; &gt;", "a00075.html", null ],
    [ "io::Aux", "a00079.html", null ],
    [ "io::Buf&lt; T * &gt;", "a00087.html", null ],
    [ "Part", "a00091.html", null ],
    [ "Whole", "a00095.html", "a00095" ],
    [ "Mode", "a00005.html#a46c8a310cf4c094f8c80e1cb8dc1f911", [
      [ "Both", "a00005.html#a46c8a310cf4c094f8c80e1cb8dc1f911aedf69634e61e7ec5d006874d299bc0d4", null ]
    ] ],
    [ "open_it", "a00005.html#ad149f7ac72b3dde65bf2066a4afc2fd5", null ],
    [ "operator|", "a00005.html#a027cacfd8467de21662e629fee5cdb20", null ]
];