/** One site's declarative rule. */
export interface SiteRule {
  id: string;
  name: string;
  /** Exact host names. With none, the rule is offered on any site that the user adds. */
  hosts: string[];
}

export const PACKAGED_RULES: SiteRule[] = [];
