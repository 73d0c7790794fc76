// The names, paths and values of state fields.
import type { Field, FieldRef, FieldGroup } from "./responses";

export function formatFieldLabel(field: Field | undefined, elementIndex: number): string {
  return field?.count ? `${field.name}[${elementIndex}]` : (field?.name ?? "");
}

/** Returns a path such as "objects[1].vx". */
export function formatFieldPath(groups: FieldGroup[], fieldRef: FieldRef): string {
  const [groupIndex, structIndex, fieldIndex, elementIndex] = fieldRef;
  const { name = "", count = 0, fields = [] } = groups[groupIndex] ?? {};
  return `${name}${count ? `[${structIndex}]` : ""}.${formatFieldLabel(fields[fieldIndex], elementIndex)}`;
}

/** Returns an integer of a valid scene, which may be a string such as "&B0"; else NaN. */
export const parseInteger = (value: unknown): number =>
  Number(
    typeof value === "string"
      ? value.trim().replace(/^[&$]/, "0x").replace(/^%/, "0b")
      : (value ?? NaN),
  );
