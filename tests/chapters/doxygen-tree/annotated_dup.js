var annotated_dup =
[
    [ "io", "a00016.html", [
      [ "Aux", "a00079.html", null ],
      [ "Buf", "a00083.html", null ],
      [ "Buf&lt; T * &gt;", "a00087.html", null ]
    ] ],
    [ "AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName", "a00071.html", null ],
    [ "Bits", "a00055.html", null ],
    [ "Demo", "a00047.html", null ],
    [ "Grid", "a00027.html", "a00027" ],
    [ "K", "a00067.html", null ],
    [ "K&lt; AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 1 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 2 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 3 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 4 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 5 &gt; &gt;", "a00075.html", null ],
    [ "Lock", "a00039.html", "a00039" ],
    [ "Log", "a00031.html", "a00031" ],
    [ "Motor", "a00059.html", "a00059" ],
    [ "Oops", "a00035.html", null ],
    [ "Paint", "a00043.html", null ],
    [ "Part", "a00091.html", null ],
    [ "Pump", "a00023.html", "a00023" ],
    [ "Sock", "a00099.html", null ],
    [ "Turbo", "a00063.html", null ],
    [ "Vec", "a00051.html", null ],
    [ "Whole", "a00095.html", "a00095" ]
];