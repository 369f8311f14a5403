// What the orders come to, in words: the forecast, the warnings, and the one line of status.

/** @import { Account, Problem, Table, Verdict } from "./types.js" */
/** @import { Child } from "./dom.js" */
/** @import { Sheet } from "./sections.js" */
import { fold } from "./controls.js";
import { coded, el, hint } from "./dom.js";
import { state } from "./draft.js";
import { desk, isServed, labelled, menu, say } from "./menu.js";
import { handed } from "./post.js";
import { asClicked } from "./reopening.js";
import { isListed, listedOf } from "./sections.js";
import { heard, staleness } from "./server.js";
import { pathOf, same, valueAt } from "./tables.js";

/** @typedef {{ words: string, account?: Account }} Point */
/** @typedef {{ tone: string, words: string, account?: Account }} Status */

/** One who taps has no use for it. */
const KEY_IN_BRACKETS = / ?[(（]`[^`]*`[)）]/g;

export class Outcome {
  /**
   * @param {Sheet} sheet
   * @param {string} text the order file
   */
  constructor(sheet, text) {
    const { typed } = state.draft;
    this.sheet = sheet;
    this.text = text;
    this.listed = listedOf(sheet.accounts);
    this.verdict = heard.checked?.text === text ? heard.checked.verdict : undefined;
    /** @type {Point[]} */
    this.lacking = typed?.trim() === "" ? [{ words: say("typeOrders") }] : this.own((account) => account.lacking.slice(0, 1));
    this.errors = this.lacking.length ? [] : this.located(this.verdict?.errors);
    this.warnings = this.verdict?.ok ? [...this.located(this.verdict.warnings), ...this.calledOff(this.verdict)] : this.own((account) => account.warnings);
    this.isResigning = Boolean((this.verdict?.orders ?? sheet.orders).resign);
    if (this.isResigning && this.verdict?.ok) this.warnings.push({ words: say("resigning") });
    this.isInForce = areInForce(this.verdict?.orders) || (typed === undefined && heard.inForce !== undefined && same(asClicked(heard.inForce), sheet.orders));
    const sent = heard.sent?.text === text ? heard.sent : undefined;
    this.sent = sent?.isLost && this.isInForce ? undefined : sent;
    this.isDelivered = this.sent?.isStored ?? (this.isInForce && !desk?.querySelector("[data-repeat]"));
  }

  /** @param {(account: Account) => string[]} take */
  own(take) {
    return this.sheet.accounts.flatMap((account) => take(account).map((words) => ({ words, account })));
  }

  /** @type {(problems?: Problem[]) => Point[]} */
  located(problems = []) {
    return problems.map(({ cause, fix, line }) => {
      const isTyped = state.draft.typed !== undefined;
      const what = say("sentences", { first: cause, second: isTyped ? fix : fix.replace(KEY_IN_BRACKETS, "") }).trim();
      if (isTyped) return { words: line ? say("atLine", { number: line, what }) : what };
      const headings = this.text.split("\n", line).filter((text) => text.startsWith("["));
      const table = headings.at(-1)?.replace(/[[\]]/g, "");
      const number = headings.filter((heading) => heading === headings.at(-1)).length;
      const account = this.entryOf(table, number) ?? this.sheet.accounts.find(({ section, told }) => table && section.table === table && !isListed(section) && told.length);
      return { words: what, account };
    });
  }

  /**
   * By its place in the file, which may also have entries that are only kept.
   * @type {(table: string | undefined, number: number) => Account | undefined}
   */
  entryOf(table, number) {
    const order = table && valueAt(this.sheet.orders, pathOf(table))?.[number - 1];
    return this.listed.find((account) => account.order === order);
  }

  /** @type {(step: Verdict["steps"][number]) => Account | undefined} */
  subjectOf(step) {
    return this.listed.find((account) => {
      const { table, base } = account.section;
      const [key, under] = pathOf(table).reverse();
      return key in step && step.under === under && (base ? Object.values(base).includes(step[key]) : this.entryOf(table, step[key]) === account);
    });
  }

  /**
   * A sound order may yet not happen, and that is no news only if it is a fallback.
   * @type {(verdict: Verdict) => Point[]}
   */
  calledOff(verdict) {
    const warned = this.located(verdict.warnings).map(({ account }) => account);
    const points = verdict.steps.filter((step) => step.happens === false).map((step) => ({ words: step.text, account: this.subjectOf(step) }));
    return points.filter(({ account }) => !account || !(account.entry.instead || warned.includes(account))).map(({ words }) => ({ words }));
  }

  /** Whether sending the draft would take back a resignation. */
  get playsOn() {
    return Boolean(heard.inForce?.resign) && !this.isResigning;
  }

  /** @returns {Status} */
  status() {
    const status = this.statusOfDraft();
    if (!this.playsOn || staleness()) return status;
    return { ...status, tone: status.tone === "ready" ? "warning" : status.tone, words: say("resigned", { what: status.words }) };
  }

  /** @returns {Status} */
  statusOfDraft() {
    const { sent, warnings } = this;
    /** @type {(tone: string, point: Point) => Status} */
    const of = (tone, point) => ({ tone, words: titled(point), account: point.account });
    const warned = warnings.length > 0 && { number: warnings.length, what: titled(warnings[0]) };
    const differs = heard.inForce && !this.playsOn;
    const stale = staleness();
    if (stale) return { tone: "error", words: stale };
    if (heard.isSending) return { tone: "busy", words: say("sending") };
    if (sent?.isInDoubt) return { tone: "warning", words: say("inDoubt") };
    if (sent && !sent.isStored) return { tone: "error", words: say("notSent", { what: this.errors.length ? titled(this.errors[0]) : sent.message }) };
    if (this.lacking.length) return of("lacking", this.lacking[0]);
    if (this.errors.length) return of("error", this.errors[0]);
    if (this.isInForce && !this.isDelivered) return { tone: "warning", words: say("repeat") };
    if (this.isInForce && this.verdict) return warned ? { tone: "warning", words: say("sentWarned", warned) } : { tone: "sent", words: say("sent") };
    if (sent && !this.isInForce) return { tone: "sent", words: sent.message }; // a letter
    if (isServed && !this.verdict) {
      return heard.unchecked?.text === this.text ? { tone: "warning", words: say("unchecked", { what: heard.unchecked.why }) } : { tone: "busy", words: say("checking") };
    }
    if (handed.text === this.text) return { tone: "complete", words: handed.words };
    if (warned) {
      const words = warned.number > 1 ? say("warnings", warned) : say("warning", warned);
      return { tone: "warning", words: differs ? say("differsWarned", { what: words }) : words, account: warnings[0].account };
    }
    if (differs) return { tone: "warning", words: say("differs") };
    return isServed ? { tone: "ready", words: say("ready") } : { tone: "complete", words: say("complete") };
  }

  /** The last steps of the forecast, with the entries that they are about. They serve, dimmed, until the next come. */
  foretold() {
    return (heard.checked?.verdict.steps ?? []).flatMap((step) => {
      const account = this.subjectOf(step);
      return account && !account.lacking.length ? [{ step, account }] : [];
    });
  }

  /** Puts each step under its entry. */
  annotate() {
    for (const { step, account } of this.foretold()) account.panel.append(el("ul", { class: "foretold", "aria-busy": String(!this.verdict) }, stepItem(step)));
  }

  /** For the bar, so that they stay in sight while an army is changed. */
  odds() {
    const lines = this.foretold().flatMap(({ step, account }) => (step.odds ? [el("li", {}, el("span", {}, labelled(account.title, step.odds)))] : []));
    return lines.length > 0 && el("ul", { class: "chances", "aria-busy": String(!this.verdict) }, ...lines);
  }

  /** @returns {Child[]} */
  told() {
    const faults = [...this.lacking.map((point) => pointItem("lacking", point)), ...this.errors.map((point) => pointItem("error", point))];
    const points = [...faults, ...this.warnings.map((point) => pointItem("warning", point)), ...this.located(this.verdict?.repairs).map((point) => pointItem("repair", point))];
    const steps = this.verdict?.steps ?? (this.lacking.length || heard.unchecked ? [] : (heard.checked?.verdict.steps ?? []));
    const own = this.sheet.accounts.filter(({ told }) => told.length).map(({ title, told, odds }) => ({ text: title, details: [...told, ...odds] }));
    return [
      el("h3", { tabindex: -1 }, steps.length ? say("forecast") : say("summary")),
      this.sent && !this.sent.isInDoubt && el("p", { class: "answer" }, this.sent.message),
      el("ul", { class: "points" }, ...points),
      el("ul", { class: steps.length ? "steps" : "steps own", "aria-busy": String(steps.length > 0 && !this.verdict) }, ...(steps.length ? steps : own).map(stepItem)),
      this.errors.length > 0 && state.draft.typed !== undefined && this.verdict?.example && el("pre", { class: "example" }, this.verdict.example),
      hint(isServed ? (steps.length ? say("asItStands") : "") : say("receipt")),
      steps.length > 0 && own.length > 0 && fold({ "data-key": "summary" }, say("summary"), false, [el("ul", { class: "own" }, ...own.map(stepItem))]),
    ];
  }
}

/** @type {(orders: Table) => Table} */
const unheaded = (orders) => Object.fromEntries(Object.entries(orders).filter(([key]) => !(key in menu.heading)));

/** @type {(orders?: Table) => boolean} */
const areInForce = (orders) => Boolean(orders && heard.inForce && same(unheaded(orders), unheaded(heard.inForce)));

/** @type {(point: Point) => string} */
const titled = ({ words, account }) => (account?.section.table ? labelled(account.title, words) : words);

/** @type {(tone: string, point: Point) => HTMLElement} */
const pointItem = (tone, point) => el("li", { class: `note ${tone}` }, ...coded(titled(point)));

/**
 * Only a march's details name keys. Others may be a player's own words.
 * @type {(step: { text: string, details: string[], march?: number }) => HTMLElement}
 */
const stepItem = ({ text, details, march }) => el("li", {}, el("span", {}, text), ...details.map((detail) => el("p", {}, ...(march ? coded(detail) : [detail]))));
