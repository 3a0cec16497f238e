import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { commands, type Role } from "@/backend";
import { Field, IconButton, Loaded, NumberInput, Section, Select } from "@/design";
import styles from "./memory.module.css";
import { inSight, RELATIONS, ROLES, useMemory, useOptions } from "./space";
import { t } from "./strings";

const GROUPS = {
  direct: [
    "keyword",
    "meaning",
    "answer",
    "neighbour",
    "topic",
    "substance",
    "speaker",
    "date",
    "relevant",
  ],
  walk: ["association", "hops", "frontier", "decay", "purpose", "floor", "fall", "band"],
} as const;

export function Parameters() {
  const query = useMemory(["params"], commands.memoryParams);
  const [role, setRole] = useState<Role>("status");
  const roles = ROLES.map((value) => ({ value, label: t(value) }));
  return (
    <Loaded query={query}>
      {(params) => (
        <div className={styles.parameters}>
          {(["direct", "walk"] as const).map((group) => (
            <Section key={group} title={t(group)}>
              {GROUPS[group].map((name) => (
                <Parameter key={name} name={name} label={t(`param_${name}`)} value={params[name]} />
              ))}
            </Section>
          ))}
          <Section
            title={t("jumps")}
            action={
              <Select<Role> label={t("role")} value={role} options={roles} onChange={setRole} />
            }
          >
            {RELATIONS.flatMap((relation) =>
              (["forwards", "backwards"] as const).map((way, at) => (
                <Parameter
                  key={relation + way}
                  name={`jumps.${role}.${relation}.${at}`}
                  label={t(way, { relation: t(relation) })}
                  value={params.jumps[role]?.[relation]?.[at]}
                />
              )),
            )}
          </Section>
        </div>
      )}
    </Loaded>
  );
}

function Parameter({ name, label, value }: { name: string; label: string; value?: number | null }) {
  const isChanged = name in (useOptions().data?.params ?? {});
  const set = (to: number | null) => commands.setMemoryParam(inSight(), name, to);
  return (
    <Field label={label}>
      {(id) => (
        <span className={styles.line}>
          {isChanged && (
            <IconButton icon={RotateCcw} label={t("reset")} onClick={() => set(null)} />
          )}
          <NumberInput
            id={id}
            value={Number((value ?? 0).toPrecision(4))}
            step={0.05}
            onChange={set}
          />
        </span>
      )}
    </Field>
  );
}
