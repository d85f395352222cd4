import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { APPS } from "../../imports/apps";
import { type Flow, goTo, update } from "./flow";
import { type LoadModel, takeFiles, takePasted } from "./jobs";

export function ChooseFiles(props: {
  flow: Flow;
  loadModel: LoadModel;
  children: ComponentChildren;
}) {
  const { flow } = props;
  return (
    <>
      <div class="stack intro">{props.children}</div>
      {flow.outcome && (
        <p class="notice calm" role="status">
          {flow.outcome}
        </p>
      )}
      {flow.chats.length > 0 && (
        <p class="notice calm row">
          <span class="grow">What you add joins the messages that you were reviewing.</span>
          <button type="button" onClick={() => goTo("review")}>
            Back to the review
          </button>
        </p>
      )}
      <section class="card">
        <h2>A chat export</h2>
        <HowToExport chosen={flow.app} />
        <div class="row">
          <FileButton label="Choose the export" isMain />
          <FileButton label="Choose a folder" isFolder />
        </div>
        <p class="soft">There is no need to unzip it. On a computer you can drop files here too.</p>
      </section>
      <section class="card">
        <h2>Screenshots</h2>
        <p>For any app, and for comments. You can correct the words that Feedveil reads.</p>
        <PictureWarning />
        <div class="row">
          <FileButton label="Choose screenshots" accept="image/*" isMain />
        </div>
      </section>
      <Paste loadModel={props.loadModel} />
    </>
  );
}

export function PictureWarning() {
  return (
    <p class="notice warm">
      <b>Never add a nude or sexual picture of anyone under 18</b>, even of yourself, and even as
      proof. Keeping or sending one can be a crime. Type the words instead, and{" "}
      <a href="#help/blackmail">get help</a>.
    </p>
  );
}

function HowToExport({ chosen }: { chosen: string }) {
  const app = APPS.find(({ name }) => name === chosen);
  return (
    <>
      <label class="field">
        Which app? We will show you how to export from it.
        <select
          value={app?.name ?? ""}
          onChange={(event) => update({ app: event.currentTarget.value })}
        >
          <option value="">Choose an app</option>
          {APPS.map(({ id, name }) => (
            <option key={id}>{name}</option>
          ))}
        </select>
      </label>
      {app?.ways.map(({ device, steps }) => (
        <div key={device} class="field">
          <h3>{device}</h3>
          <ol>
            {steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
        </div>
      ))}
      {app?.note && <p class="notice calm">{app.note}</p>}
    </>
  );
}

function FileButton(props: {
  label: string;
  accept?: string;
  isMain?: boolean;
  isFolder?: boolean;
}) {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = [...(input.files ?? [])];
    // So that choosing the same file again counts as a change.
    input.value = "";
    void takeFiles(files);
  };
  return (
    <label class={`button file ${props.isMain ? "primary" : ""}`}>
      {props.label}
      <input
        class="unseen"
        type="file"
        multiple
        accept={props.accept}
        onChange={take}
        {...(props.isFolder && { webkitdirectory: true })}
      />
    </label>
  );
}

function Paste({ loadModel }: { loadModel: LoadModel }) {
  const [text, setText] = useState("");
  return (
    <section class="card">
      <h2 id="paste">Paste a message</h2>
      {/* Some browsers send a field's words away to check their spelling. */}
      <textarea
        rows={3}
        aria-labelledby="paste"
        autoComplete="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <button type="button" disabled={!text.trim()} onClick={() => takePasted(text, loadModel)}>
          Check it
        </button>
      </div>
    </section>
  );
}
