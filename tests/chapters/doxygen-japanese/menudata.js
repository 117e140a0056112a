/*
 @licstart  The following is the entire license notice for the JavaScript code in this file.

 The MIT License (MIT)

 Copyright (C) 1997-2020 by Dimitri van Heesch

 Permission is hereby granted, free of charge, to any person obtaining a copy of this software
 and associated documentation files (the "Software"), to deal in the Software without restriction,
 including without limitation the rights to use, copy, modify, merge, publish, distribute,
 sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is
 furnished to do so, subject to the following conditions:

 The above copyright notice and this permission notice shall be included in all copies or
 substantial portions of the Software.

 THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING
 BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
 NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
 DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
 OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.

 @licend  The above is the entire license notice for the JavaScript code in this file
*/
var menudata={children:[
{text:"総合概要",url:"index.html"},
{text:"諸情報",url:"pages.html"},
{text:"トピック",url:"topics.html"},
{text:"名前空間",url:"namespaces.html",children:[
{text:"名前空間一覧",url:"namespaces.html"}]},
{text:"クラス",url:"annotated.html",children:[
{text:"クラス一覧",url:"annotated.html"},
{text:"クラス索引",url:"classes.html"},
{text:"クラス階層",url:"inherits.html"},
{text:"クラスメンバ",url:"functions.html",children:[
{text:"全て",url:"functions.html"},
{text:"関数",url:"functions_func.html"},
{text:"変数",url:"functions_vars.html"}]}]},
{text:"ファイル",url:"files.html",children:[
{text:"ファイル一覧",url:"files.html"},
{text:"ファイルメンバ",url:"globals.html",children:[
{text:"全て",url:"globals.html"},
{text:"関数",url:"globals_func.html"},
{text:"列挙型",url:"globals_enum.html"},
{text:"列挙値",url:"globals_eval.html"}]}]},
{text:"各種例",url:"examples.html"}]}
