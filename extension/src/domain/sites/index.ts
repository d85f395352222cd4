export { PACKAGED_RULES, rulesFor } from "./packaged";
export { parseRules, type SiteRule } from "./schema";
