// The menu that pbem/reports/builder/ works out, and the draft that the player makes of it.

export type Table = Record<string, any>;
export type Path = string[];
export type Tallies = Map<string, number>;
/** A bare name asks that the tally be 1 or more. */
export type Clause = string | [tally: string, test: ">=" | "<", number: number];
/** It holds if every clause of any one of its lists does. */
export type Condition = Clause[][];
/** A number cites one of the menu's `parts`, and a list has the keys of all its items. */
export type Cited<T> = T | number | (Table | number)[];

/** What controls and options have in common. */
export interface Item {
  /** While this fails, the item is hidden and writes nothing, unless it has `hopes` or `failing`. */
  needs?: Condition;
  /** The first of these whose own `needs` hold says what would help. */
  hopes?: Cited<Note>[];
  /** What to say with no hope. A `shy` item then shows only while it is in use. */
  failing?: string;
  shy?: boolean;
  /** It fills `{number}` in the item's words. */
  tally?: string;
  /** Once it is in use, these are added to the tallies, and these replace them. */
  gives?: Record<string, number>;
  sets?: Record<string, number>;
}

export interface Option extends Item {
  /** An area's is its name, and its `remark`. */
  label?: string;
  /** The blank has none. */
  value?: any;
  area?: string;
  remark?: string;
  /** The text of a card. */
  face?: string[];
  /** In a ranking, it excludes the others. */
  alone?: boolean;
  fields?: Cited<Field>[];
  /** What its fields are set to when it is pressed. */
  suggests?: Table;
}

interface Control extends Item {
  label: string;
  key: Path;
  hint?: string;
  /** The value that holds already. It is written only if changed, and `unset` withdraws it. */
  now?: any;
  unset?: any;
}

/** One option. With no key, its value is a table. A bare word is the option for that area. */
export interface Pick extends Control {
  kind: "pick";
  options: (Cited<Option> | string)[];
  /** With no blank one must be picked, or the player is told what is `lacking`. */
  blank?: Option;
  lacking?: string;
  /** The option's fields must give one of these keys, or the player is told what is `wanting`. */
  wants?: string[];
  wanting?: string;
  look?: "hand";
  /** What to say when earlier orders leave no option. */
  exhausted?: string;
  /** An option is not offered while the tally of this name, with its value added, is 1 or more. */
  once?: string;
  /** What the badges on its map mean. */
  legend?: string;
}

/** Some of the options, in order. */
export interface Rank extends Control {
  kind: "rank";
  options: (Cited<Option> | string)[];
  /** With fewer, the player is told what is `lacking`. */
  least?: number;
  lacking?: string;
  most?: number;
  unordered?: boolean;
}

/** A table by area. Each area that is named has the `field`, with its name for `{place}` in the label. */
export interface Each extends Control {
  kind: "each";
  options: string[];
  field: Pick | Rank;
  /** The value that an area has when it is named. */
  start: any;
}

/** A zero is left out, unless it is `exact`. */
export interface Count extends Control {
  kind: "number";
  least?: number;
  most: number;
  exact?: boolean;
  /** Each point takes one from each of these tallies, and adds `per` to others. */
  draws?: string[];
  per?: Record<string, number>;
  /** What it draws on is not a number of its own kind, so no "of 3" stands beside it. */
  bare?: boolean;
}

export interface Prose extends Control {
  kind: "text";
  most: number;
}

/** The keys of its fields are under its own. */
export interface Group extends Control {
  kind: "group";
  /** Keys of its fields, each with the key whose value it may not pass; and what is said if it does. */
  ranges?: { ends: Record<string, string>; lacking: string };
  fields: Cited<Field>[];
  folded?: boolean;
  /** The value that stands for the most of all its numbers. */
  everyone?: string;
}

export interface Note extends Item {
  kind: "note";
  text?: string;
  tone?: "warning" | "odds";
  /** It takes as many points as all of these tallies can give, up to `most`. */
  draws?: string[];
  most?: number;
  /** A served page leaves it out, since it has the real forecast. */
  offline?: boolean;
  /** For the option that holds it, on the map. */
  badge?: string;
  /** By their numbers among the menu's. */
  offers?: number[];
}

/** Where a piece's first area goes on the map, and the keys that say so. */
export type Place = [x: number, y: number, value: Table];

export interface Piece {
  label: string;
  areas: string[];
  hint: string;
  /** By `rotation`. A `drawing` is the id of an element of the page. */
  turnings: { drawing: string; box: string; places: Place[] }[];
}

/** One of the pieces, turned and put down. */
export interface Lay extends Control {
  kind: "lay";
  pieces: Piece[];
  offers: { label: string; value: Table }[];
  left: string;
  right: string;
  closer: string;
  farther: string;
  nowhere: string;
}

export type Field = Pick | Rank | Each | Count | Prose | Group | Note | Lay;

/** A table of the file. It is one of a list if it `claims` one, or if the player can `add` more. */
export interface Section {
  title: string;
  /** It is dotted for a table within another. */
  table: string;
  /** Sections of one id show the same entries, and `needs` keeps them apart. */
  id: string;
  fields: Cited<Field>[];
  needs?: Condition;
  hint?: string;
  folded?: boolean;
  /** Its tallies are counted before those of the sections above it. */
  first?: boolean;
  /** One that `rewinds` puts the tallies back as they were above the one that `marks`, but for those it names. */
  marks?: boolean;
  rewinds?: string[];
  /** The keys by which its entry is known in orders that were sent, and those that it always has. */
  claims?: Table;
  base?: Table;
  /** What goes without saying in orders that were typed, by the key that implies it. */
  implied?: Record<string, Table>;
  add?: { label: string; least?: number; most: number };
  /** An entry may be followed by others that happen only in its place. */
  instead?: { label: string; title: string; base: Table };
  /** Entries after so many are held in reserve. */
  spare?: { after: number; unless?: Condition; note: Note };
}

/** A button that gives an order in another section. */
export interface Offer {
  label: string;
  section: string;
  order: Table;
  needs: Condition;
}

export interface Menu {
  markers: [string, string];
  /** A key that is null is neither written nor kept. */
  heading: Table;
  /** At a question: the orders as they stand, from which the draft begins. */
  start?: Table;
  /** Orders that change nothing, and so need not be kept from a file that has them. */
  idle: Table;
  draft: { seat: string; link: number; head: string };
  file: string;
  mail: { to: string; subject: string };
  says: Record<string, string>;
  places: Record<string, string>;
  stock: Record<string, number>;
  offers: Offer[];
  parts: Cited<any>[];
  sections: Section[];
}

/** A part of sent orders that no control shows. With a `place`, it is a whole entry of a list. */
export interface Kept {
  path: Path;
  value: any;
  place?: number;
}

export interface Entry {
  id: string;
  /** What the player has asked for. What no control now offers lies dormant, and is not written. */
  wishes: Table;
  kept: Kept[];
  instead?: boolean;
  /** Where it stood in its list, in orders that were sent. */
  place?: number;
}

export interface Draft {
  /** All that is in no list. */
  root: Entry;
  /** By the id of their section. */
  lists: Record<string, Entry[]>;
  /** An order file, which stands for all the rest. */
  typed?: string;
}

/** One entry of one section, as it has been drawn. */
export interface Account {
  title: string;
  section: Section;
  entry: Entry;
  panel: HTMLElement;
  order: Table;
  /** What it orders, in words; and its odds. */
  told: string[];
  odds: string[];
  lacking: string[];
  warnings: string[];
}

/** Where a control stands. */
export interface Scope {
  account: Account;
  tallies: Tallies;
  /** From the entry to here; and what is wished, written and told here. */
  path: Path;
  wishes: Table;
  order: Table;
  told: string[];
  /** Within a group that has `everyone`, whether that is pressed. */
  everyone?: boolean;
  /** Writes out what a group's controls show, before one of them is changed. */
  spellOut?: () => void;
  /** What waits for the entry's last control, and the offers that have been made. */
  finally: (() => void)[];
  offered: Set<number>;
}

export interface Problem {
  cause: string;
  fix: string;
  line: number;
}

/** What `pbem check --json` says. A step's figures name the entry that it is about. */
export interface Verdict {
  ok: boolean;
  errors: Problem[];
  repairs: Problem[];
  warnings: Problem[];
  steps: ({ text: string; details: string[]; happens?: boolean; odds?: string } & Table)[];
  /** As the game reads them, if it can. */
  orders?: Table;
  example: string;
  message?: string;
}
