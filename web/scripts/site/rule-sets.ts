/** The rule set of a game for which nobody has chosen one. */
export const defaultRules = document.documentElement.dataset.defaultRules ?? "";
