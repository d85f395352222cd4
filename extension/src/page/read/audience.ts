/** How posts stand to the user: written by them, aimed at them, or neither. */

import { authorKey, isUser, plainName } from "../../domain/author";
import { type Author, UNKNOWN_AUTHOR } from "../../domain/message";
import type { TrackedPost } from "../tracked-post";
import { isDrawnAtEnd } from "./alignment";
import type { Content } from "./content";
import { wasJustSent } from "./just-sent";
import type { Layout } from "./layout";
import { findAll, findsAny } from "./lookup";
import { plainHandle, scopeOf } from "./post";
import { typedName } from "./sender";
import { wordsOf } from "./text";

/** Made afresh for each batch of posts, since the page may have changed. */
export class Audience {
  private readonly names: string[];
  private readonly realNames: string[];
  private readonly isPrivate: boolean;

  /** `user` is read from the page; `ownNames` were typed in the settings. */
  constructor(
    private readonly layout: Layout,
    private readonly user: Author,
    private readonly ownNames: string[],
  ) {
    const { id, handle, name } = user;
    this.names = [id, handle, name, ...ownNames].flatMap((one) => (one ? comparable(one) : []));
    this.realNames = [...ownNames, ...this.names.filter((one) => one.includes(" "))].map(wordsOf);
    this.isPrivate = layout.isPrivate();
  }

  /** "maybe" wherever a bully could have made it look so. */
  wrote(post: TrackedPost, { mine, author, text }: Content): "yes" | "maybe" | "no" {
    const { rule } = post;
    if (mine) return "yes";
    // This site draws the user's own messages differently, so no name can make it theirs.
    if (rule?.mine && isUser(author, this.user, []) !== "yes") return this.seemsOwn(post);
    // The user's own messages would show their id, unless this view shows nobody's.
    const lacksTheirId = this.user.id && authorKey(author) && !author.id && !author.handle;
    if (lacksTheirId && rule && this.layout.showsAuthorIds(rule)) return this.seemsOwn(post);
    const byAuthor = isUser(author, this.user, this.ownNames);
    const pageDoesNotSay = authorKey(author) === null || authorKey(this.user) === null;
    if (byAuthor === "yes" || (post.justSent && (byAuthor === "maybe" || pageDoesNotSay))) {
      return "yes";
    }
    const typed = !rule && authorKey(author) === null && typedName(text);
    const isOwnLine = typed && (wasJustSent(typed.rest) || this.isOwnName(typed.name));
    return byAuthor === "maybe" || isOwnLine ? "maybe" : this.seemsOwn(post);
  }

  isAimedAt({ rule, container }: TrackedPost, content: Content): boolean {
    if (content.role === "text") return false;
    if (this.isPrivate || rule?.kind === "message" || rule?.kind === "preview") return true;
    if (this.isNamedIn(content.text)) return true;
    if (!rule) return false;
    const scope = scopeOf(container, rule, this.layout);
    if (findsAny(rule.toMe, scope)) return true;
    if (this.names.length === 0) return false;
    return [...findAll(rule.to, scope)].some((name) => this.names.includes(comparable(name)));
  }

  /** Such as a preview that begins "You: ", or an unsigned bubble on the user's side of a chat. */
  private seemsOwn({ rule, container, element, content }: TrackedPost): "maybe" | "no" {
    const isUnsigned = content?.role === "message" && !content.isSigned && !rule?.mine;
    if (this.isPrivate && isUnsigned && isDrawnAtEnd(element)) return "maybe";
    const seems =
      rule?.maybeMine && findsAny(rule.maybeMine, scopeOf(container, rule, this.layout));
    return seems ? "maybe" : "no";
  }

  private isOwnName(name: string): boolean {
    return isUser({ ...UNKNOWN_AUTHOR, name }, this.user, this.ownNames) !== "no";
  }

  private isNamedIn(text: string): boolean {
    if (this.names.length === 0) return false;
    const words = wordsOf(text);
    // A handle may be an everyday word, so it counts only as @handle or u/handle.
    const mentions = text.toLowerCase().match(/(?<=@|\bu\/)[\p{L}\p{N}_.-]*[\p{L}\p{N}_]/gu) ?? [];
    return (
      mentions.some((mention) => this.names.includes(mention)) ||
      this.realNames.some((name) => words.includes(name))
    );
  }
}

function comparable(name: string): string {
  return plainName(plainHandle(name.trim()));
}
