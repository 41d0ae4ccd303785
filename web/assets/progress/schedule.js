// When a position is due, and how two records of progress are merged.

const DAY = 86_400_000;
/** A position comes back after more days each time that it is solved. */
const DAYS = [1, 3, 7, 14, 30, 90];
const AFTER_A_FAILURE = 600_000;

/** @returns {Progress} */
export const noProgress = () => ({ format: 1, cards: {}, plan: null });

/** @param {Progress} progress */
export const isEmpty = ({ cards, plan }) => Object.keys(cards).length === 0 && !plan;

/** The progress in a text, or null if it holds none that this release can read. @param {string | null} text @returns {Progress | null} */
export function readProgress(text) {
  try {
    const { format, cards, plan = null } = JSON.parse(text ?? "");
    /** @param {Progress["cards"][string]} card */
    const isCard = ({ streak, due, at = 0 }) => [streak, due, at].every((own) => Number.isSafeInteger(own) && own >= 0);
    const isPlan = plan === null || Number.isSafeInteger(plan.at);
    return format === 1 && isPlan && Object.values(cards).every(isCard) ? { format, cards, plan } : null;
  } catch {
    return null;
  }
}

/** The later change to each part wins, as it does on the server. @param {Progress} one @param {Progress} other @returns {Progress} */
export function merged(one, other) {
  const later = Object.entries(other.cards).filter(([key, card]) => {
    const own = one.cards[key];
    return !own || ((card.at ?? 0) - (own.at ?? 0) || card.due - own.due) > 0;
  });
  const plan = (other.plan?.at ?? -1) > (one.plan?.at ?? -1) ? other.plan : one.plan;
  return { format: 1, cards: { ...one.cards, ...Object.fromEntries(later) }, plan };
}

/** 0 for a position that has never been tried. @param {Progress} progress @param {string} key */
export const dueAt = (progress, key) => progress.cards[key]?.due ?? 0;

/** @param {Progress} progress @param {string} key */
export const isSolved = (progress, key) => progress.cards[key]?.streak > 0;

/** Later than the change before, even if that came from a device whose clock is ahead. @param {{at?: number} | null} [before] */
const stamp = (before) => Math.max(Date.now(), (before?.at ?? 0) + 1);

/** Solving a position before it is due changes nothing, as it shows no memory. @param {Keeper} keeper @param {string} key @param {boolean} isRight */
export function record(keeper, key, isRight) {
  const before = keeper.progress.cards[key];
  if (isRight && dueAt(keeper.progress, key) > Date.now()) return;
  const streak = isRight ? (before?.streak ?? 0) + 1 : 0;
  const due = Date.now() + (isRight ? DAY * DAYS[Math.min(streak, DAYS.length) - 1] : AFTER_A_FAILURE);
  keeper.add({ ...noProgress(), cards: { [key]: { streak, due, at: stamp(before) } } });
}

/** @param {Keeper} keeper @param {Omit<Plan, "at">} plan */
export function choosePlan(keeper, plan) {
  keeper.add({ ...noProgress(), plan: { ...plan, at: stamp(keeper.progress.plan) } });
}
