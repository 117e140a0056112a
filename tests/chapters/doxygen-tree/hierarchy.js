var hierarchy =
[
    [ "io::Aux", "a00079.html", null ],
    [ "AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; int &gt;", "a00071.html", null ],
    [ "Bits", "a00055.html", null ],
    [ "io::Buf&lt; T &gt;", "a00083.html", null ],
    [ "io::Buf&lt; T * &gt;", "a00087.html", null ],
    [ "Demo", "a00047.html", null ],
    [ "core::Error", "https://example.org/core/structcore_1_1Error.html", [
      [ "Oops", "a00035.html", null ]
    ] ],
    [ "Grid", "a00027.html", null ],
    [ "K&lt;... &gt;", "a00067.html", null ],
    [ "K&lt; AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 1 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 2 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 3 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 4 &gt;, AVeryLongPolicyNameUsedOnlyToPadOutTheGeneratedFileName&lt; 5 &gt; &gt;", "a00075.html", null ],
    [ "Lock", "a00039.html", null ],
    [ "Log", "a00031.html", null ],
    [ "Motor", "a00059.html", [
      [ "Turbo", "a00063.html", null ]
    ] ],
    [ "Paint", "a00043.html", null ],
    [ "Part", "a00091.html", null ],
    [ "Pump", "a00023.html", null ],
    [ "Sock", "a00099.html", null ],
    [ "Vec", "a00051.html", null ],
    [ "Whole", "a00095.html", null ]
];