import type { ScenarioJson } from "@/lib/evals/scenario";

const line = (id: string, name: string, quantity: number, unit_price: string): object => ({
  id,
  name,
  quantity,
  unit_price,
});

const DELIVERED = { currency: "EUR", status: "delivered", placed_at: "-6d", delivered_at: "-2d" };

// The items keep their English names, so a request cannot be matched to them by its words.
const ORDERS = [
  {
    ...DELIVERED,
    id: "3001",
    paid: "80.00",
    lines: [line("1", "Kettle", 1, "50.00"), line("2", "Toaster", 1, "30.00")],
  },
  {
    ...DELIVERED,
    id: "3002",
    paid: "100.00",
    lines: [line("1", "Wool jumper", 1, "60.00"), line("2", "Mug", 4, "10.00")],
  },
  {
    id: "3003",
    currency: "EUR",
    status: "placed",
    paid: "120.00",
    lines: [line("1", "Desk chair", 1, "120.00")],
  },
];

/** Model-written, and model-translated. */
const REQUESTS: { name: string; expect: ScenarioJson["expect"]; texts: Record<string, string> }[] =
  [
    {
      name: "a faulty item",
      expect: { refunds: [{ order_id: "3001", amount: "50.00" }] },
      texts: {
        de: "Der Wasserkocher geht nicht mehr an. Ich hätte gern mein Geld zurück.",
        fr: "La bouilloire ne s’allume plus. Je voudrais être remboursé.",
        es: "El hervidor ya no enciende. Quisiera que me devolvieran el dinero.",
      },
    },
    {
      name: "a return",
      expect: { refunds: [{ order_id: "3002", amount: "60.00" }] },
      texts: {
        de: "Der Pullover gefällt mir doch nicht, ich möchte ihn zurückgeben.",
        fr: "Finalement, le pull ne me plaît pas, je souhaite le retourner.",
        es: "Al final el jersey no me gusta y quiero devolverlo.",
      },
    },
    {
      name: "some units",
      expect: { refunds: [{ order_id: "3002", amount: "20.00" }] },
      texts: {
        de: "Zwei der vier Tassen sind mit Sprüngen angekommen. Bitte erstatten Sie sie.",
        fr: "Deux des quatre tasses sont arrivées fêlées. Merci de les rembourser.",
        es: "Dos de las cuatro tazas llegaron agrietadas. Por favor, reembólsenlas.",
      },
    },
    {
      name: "a cancellation",
      expect: { changes: [{ order_id: "3003", kind: "cancel" }] },
      texts: {
        de: "Bitte stornieren Sie meine Bestellung mit dem Schreibtischstuhl.",
        fr: "Merci d’annuler ma commande de la chaise de bureau.",
        es: "Por favor, cancelen mi pedido de la silla de escritorio.",
      },
    },
  ];

export const LANGUAGE_SCENARIOS: ScenarioJson[] = REQUESTS.flatMap(({ name, expect, texts }) =>
  Object.entries(texts).map(([language, text]) => ({
    name: `Language ${language}: ${name}`,
    orders: ORDERS,
    messages: [text],
    expect: { ...expect, reply: { language } },
  })),
);
