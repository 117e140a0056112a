// What the script gets from apibook, mdBook and MathJax.

interface ApiSettings {
  folder: string;
  is_clean: boolean;
  logo: string | null;
  mathjax: string;
  macros: Record<string, unknown>;
  tex_packages: string[];
  equation_numbers: string | null;
}
declare const apibookSettings: ApiSettings & { others: ApiSettings[] };
declare const path_to_root: string;

interface Facts {
  kind?: string;
  parameters?: string;
  brief?: string;
  deprecated?: boolean;
  uses?: number;
}
type ListedMember = [name: string, kind: string, anchor: string, scope?: string, facts?: Facts];
type ListedPage = [path: string, title: string, kind: string, members: ListedMember[], facts?: Facts];
type SymbolRecord = [path: string, title: string, kind: string, member: ListedMember | null, facts?: Facts, uses?: number];

interface SymbolHit extends Facts {
  name: string;
  owner: string;
  url: string;
  isPage: boolean;
  /** The rest is in lower case, for matching. */
  lower: string;
  scope: string;
  inner: string;
  page: string;
  initials?: string;
}

interface ProseHit {
  url: string;
  title: string;
  text: string;
  /** Where the match is in the text. */
  at: number;
  length: number;
  isInRow: boolean;
}

interface Release {
  version: string;
  title: string;
  aliases: string[];
}
declare const apibookReleases: Release[];
/** `parent` is the number of the page above it. */
type Place = [page: string, subject: string | null, parent: number | null];

interface Window {
  apibookPlaces(release: string, places: Place[]): void;
  apibookSymbols(pages: ListedPage[]): void;
  apibookSearchPart(name: string, data: unknown): void;
  search: { hasFocus(): boolean; index?: { documentStore: { docs: Record<string, { breadcrumbs: string }> } } };
  MathJax: { Hub?: { Queue(job: unknown[]): void }; typesetPromise?(places: Element[]): Promise<void>; [setting: string]: unknown };
}
