// A site that holds each folder of build/docusaurus/ as an API, in the way that docs/migrate.md shows.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import rehypeKatex from "rehype-katex";
import remarkMath from "remark-math";

function docs(name) {
  const folder = `build/docusaurus/${name}`;
  const macros = existsSync(`${folder}/katex-macros.json`) ? JSON.parse(readFileSync(`${folder}/katex-macros.json`)) : {};
  return ["@docusaurus/plugin-content-docs", {
    id: name,
    path: `${folder}/docs`,
    sidebarPath: `${folder}/sidebars.js`,
    routeBasePath: name,
    remarkPlugins: [remarkMath],
    rehypePlugins: [[rehypeKatex, { macros }]],
  }];
}

const apis = readdirSync("build/docusaurus");

export default {
  title: "APIs",
  url: "https://example.org",
  baseUrl: "/",
  onBrokenLinks: "throw",
  onBrokenAnchors: "throw",
  onDuplicateRoutes: "throw",
  markdown: { hooks: { onBrokenMarkdownLinks: "throw", onBrokenMarkdownImages: "throw" } },
  future: { v4: true, faster: true },
  presets: [["classic", { docs: false, blog: false, pages: false }]],
  plugins: apis.map(docs),
  themeConfig: { navbar: { logo: { src: "data:,", href: `/${apis[0]}/` } } },
};
