// What is previewed: activities or a file, for which host and agent.
import { useEffect } from "preact/hooks";
import { HOSTS } from "../src/presentation";
import type { Preview, Subject } from "../src/protocol";
import { open, send } from "./channel";

const HOST_OPTIONS = Object.entries(HOSTS).map(([host, name]): Option => [host, `what ${name} loads for it`]);

export function Choices({ preview: { subject, source, choices, compiled } }: { preview: Preview }) {
  const choose = (change: Partial<Subject>) => send({ type: "choose", subject: { ...subject, ...change } });
  const agents = [...new Set([...(compiled?.agents ?? []), ...(subject.agent ? [subject.agent] : [])])];
  return (
    <nav>
      <div class="subject">
        <button class="link" onClick={() => open({ uri: subject.uri, line: 1 })}>
          {source}
        </button>
        {!subject.activities && (
          <Select
            label="Show"
            none="this file with its imports"
            options={HOST_OPTIONS}
            value={subject.host}
            onChange={(host) => choose({ host })}
          />
        )}
        {agents.length > 0 && (
          <Select
            label="Agent"
            none="any"
            options={agents.map((name) => [name, name])}
            value={subject.agent}
            onChange={(agent) => choose({ agent })}
          />
        )}
      </div>
      {subject.activities && (
        <Activities all={choices} chosen={subject.activities} onChange={(activities) => choose({ activities })} />
      )}
    </nav>
  );
}

function Activities({
  all,
  chosen,
  onChange,
}: {
  all: string[];
  chosen: string[];
  onChange: (names: string[]) => void;
}) {
  const latest = chosen.at(-1);
  useEffect(() => {
    document.querySelector(".chip.latest")?.scrollIntoView({ block: "nearest" });
  }, [latest]);
  return (
    <div class="activities" role="group" aria-label="Activities">
      {[...new Set([...all, ...chosen])].map((name) => {
        const on = chosen.includes(name);
        const toggled = on ? chosen.filter((other) => other !== name) : [...chosen, name];
        const hint = on ? `Remove ${name}` : `Add ${name}`;
        return (
          <span key={name} class={`chip ${on ? "on" : ""} ${name === latest ? "latest" : ""}`}>
            <button aria-pressed={on} title={`Show ${name} alone`} onClick={() => onChange([name])}>
              {name}
            </button>
            {toggled.length > 0 && (
              <button class="toggle" title={hint} aria-label={hint} onClick={() => onChange(toggled)}>
                {on ? "×" : "+"}
              </button>
            )}
          </span>
        );
      })}
    </div>
  );
}

type Option = [value: string, text: string];

interface SelectProps {
  label: string;
  none: string;
  options: Option[];
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

function Select({ label, none, options, value, onChange }: SelectProps) {
  return (
    <label>
      {label}{" "}
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={(event) => onChange(event.currentTarget.value || undefined)}
      >
        <option value="">{none}</option>
        {options.map(([key, text]) => (
          <option value={key}>{text}</option>
        ))}
      </select>
    </label>
  );
}
