import { useEffect, useRef, useState } from "preact/hooks";
import { PairedSign } from "../PairedSign";
import { Lock } from "./Lock";
import { SECTIONS } from "./sections";

export function App() {
  const [hash, setHash] = useState(location.hash);
  const main = useRef<HTMLElement>(null);
  const [id, detail = ""] = hash.slice(1).split("/");
  const section = SECTIONS.find((section) => section.id === id) ?? SECTIONS[0];

  useEffect(() => {
    const follow = () => {
      setHash(location.hash);
      // So that a keyboard or a screen reader carries on in the new page.
      main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    if (location.hash !== hash) follow();
    return () => removeEventListener("hashchange", follow);
  }, [hash]);
  useEffect(() => {
    document.title = `${section.label} · Feedveil`;
  }, [section]);

  const page = <section.Page detail={detail} />;
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="/icon.svg" alt="" width="32" height="32" />
          Feedveil
        </span>
        <nav aria-label="Pages" class="row">
          {SECTIONS.map(({ id, label }) => (
            <a key={id} href={`#${id}`} aria-current={id === section.id && "page"}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} class="stack">
        <PairedSign />
        {section.isPrivate ? <Lock>{page}</Lock> : page}
      </main>
    </>
  );
}
