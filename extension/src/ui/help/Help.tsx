import { ADVICE, type Advice, FIRST_STEPS } from "./advice";
import { COUNTRIES, type Country, DIRECTORY, PICTURE_REMOVAL } from "./helplines";

/** `detail` is the category of the post that the user came from, whose advice goes first. */
export function Help({ detail }: { detail: string }) {
  const topics = [...ADVICE];
  const current = topics.find(([category]) => category === detail)?.[1];
  return (
    <>
      <div class="stack intro">
        <h1>This is not your fault.</h1>
        <p>You don't have to deal with it alone, and it is never too small to ask for help.</p>
      </div>
      <p class="notice warm">
        <b>In danger right now?</b> Call your emergency number, such as 112, 911, 999 or 000, or go
        to the nearest adult.
      </p>
      {current && (
        <section class="card calm">
          <h2>{current.title}</h2>
          <Steps advice={current} />
        </section>
      )}
      <section class="card">
        <h2>What to do now</h2>
        <ol>
          {FIRST_STEPS.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
        <p>
          If talking is hard, <a href="#record">make a report from your record</a> and hand it over.
        </p>
      </section>
      <section class="card">
        <h2>Talk to someone, for free</h2>
        {/* Every country is listed: a browser's language is a poor guess at where someone is. */}
        <ul class="plain divided">
          {Object.entries(COUNTRIES).map(([code, country]) => (
            <CountryLine key={code} country={country} />
          ))}
        </ul>
        <p>
          Somewhere else? Look up your country at <Website host={DIRECTORY} />.
        </p>
      </section>
      {topics
        .filter(([, advice]) => advice !== current)
        .map(([category, advice]) => (
          <details key={category} class="card">
            <summary>{advice.title}</summary>
            <Steps advice={advice} />
          </details>
        ))}
    </>
  );
}

function Steps({ advice }: { advice: Advice }) {
  return (
    <ul>
      {advice.steps.map((step) => (
        <li key={step}>{step}</li>
      ))}
      {advice.pictures && (
        <li>
          For a nude picture taken when you were under 18, <Website host={PICTURE_REMOVAL} /> helps
          stop it spreading. The picture stays on your device.
        </li>
      )}
    </ul>
  );
}

function CountryLine({ country: { name, emergency, helpline } }: { country: Country }) {
  return (
    <li class="helpline">
      <div>
        <b>{name}</b>
        <p class="soft">Emergency: {emergency}</p>
      </div>
      <div>
        {helpline.name}: call{" "}
        <a href={`tel:${helpline.phone.replace(/\D/g, "")}`}>
          <b>{helpline.phone}</b>
        </a>
        {helpline.text && ` or text ${helpline.text}`}
        <p class="soft">{helpline.website && <Website host={helpline.website} />}</p>
      </div>
    </li>
  );
}

function Website({ host }: { host: string }) {
  return (
    <a href={`https://${host}/`} target="_blank" rel="noreferrer">
      {host}
    </a>
  );
}
