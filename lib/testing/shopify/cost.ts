import {
  type FieldNode,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
  valueFromASTUntyped,
} from "graphql";

/**
 * Shopify keeps its formula to itself. An object costs 1 and a mutation 10, as it documents. A page
 * costs 2 and a multiple of one item: `linear` is its documented summary, and `logarithmic` fits the
 * 25 points that a developer was charged for a product with 250 variants of two objects each.
 */
export type Pricing = "linear" | "logarithmic";

type Data = Record<string, unknown>;

const MUTATION_COST = 10;

function multiple(pricing: Pricing, size: number): number {
  if (pricing === "linear" || size === 0) return size;
  return Math.floor(2 * Math.log(Math.max(2, size)));
}

function fieldsOf(set?: SelectionSetNode): FieldNode[] {
  return (set?.selections ?? []).flatMap((selection) => {
    if (selection.kind === Kind.FIELD) return [selection];
    if (selection.kind === Kind.INLINE_FRAGMENT) return fieldsOf(selection.selectionSet);
    throw new Error("The stand-in does not price named fragments.");
  });
}

const nodesOf = (field: FieldNode): FieldNode | undefined =>
  fieldsOf(field.selectionSet).find(({ name }) => name.value === "nodes");

const total = (costs: number[]): number => costs.reduce((a, b) => a + b, 0);

function baseCost({ operation }: OperationDefinitionNode): number {
  return operation === "mutation" ? MUTATION_COST : 0;
}

export function requestedCost(
  operation: OperationDefinitionNode,
  variables: Data,
  pricing: Pricing,
): number {
  const costOf = (field: FieldNode): number => {
    if (!field.selectionSet) return 0;
    const nodes = nodesOf(field);
    if (!nodes) return 1 + total(fieldsOf(field.selectionSet).map(costOf));
    const first = field.arguments?.find(({ name }) => name.value === "first");
    const size = first ? Number(valueFromASTUntyped(first.value, variables)) : 0;
    return 2 + multiple(pricing, size) * costOf(nodes);
  };
  return baseCost(operation) + total(fieldsOf(operation.selectionSet).map(costOf));
}

/** By what came back. A list costs as its dearest item does. */
export function actualCost(
  operation: OperationDefinitionNode,
  data: unknown,
  pricing: Pricing,
): number {
  const within = (set: SelectionSetNode, object: Data): number =>
    total(fieldsOf(set).map((field) => costOf(field, object[field.name.value])));
  const costOf = (field: FieldNode, value: unknown): number => {
    if (!field.selectionSet || !value) return 0;
    if (Array.isArray(value)) return Math.max(0, ...value.map((item) => costOf(field, item)));
    const nodes = nodesOf(field);
    if (!nodes) return 1 + within(field.selectionSet, value as Data);
    const items = (value as { nodes: unknown[] }).nodes;
    const mean = total(items.map((item) => costOf(nodes, item))) / (items.length || 1);
    return 2 + Math.ceil(multiple(pricing, items.length) * mean);
  };
  return baseCost(operation) + within(operation.selectionSet, (data ?? {}) as Data);
}
