import { z } from "zod";
import { email } from "./input/fields";

function address(protocol: RegExp, example: string): z.ZodOptional<z.ZodString> {
  return z
    .string()
    .refine(
      (value) => URL.canParse(value) && protocol.test(new URL(value).protocol),
      `must be an address such as ${example}`,
    )
    .optional();
}

const SHOP_NAME = /^(?:https:\/\/)?([a-z0-9][a-z0-9-]*)(?:\.myshopify\.com)?\/?$/;

function wholeNumber(least: number): z.ZodCoercedNumber {
  const hint = `must be a whole number, at least ${least}`;
  return z.coerce.number(hint).int(hint).min(least, hint);
}

const PORT_HINT = "must be a number from 1 to 65535";

export const variables = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: z.coerce
    .number(PORT_HINT)
    .int(PORT_HINT)
    .min(1, PORT_HINT)
    .max(65_535, PORT_HINT)
    .default(3000),
  PUBLIC_URL: address(/^https?:$/, "https://refunds.example.com").refine(
    (value) =>
      !value ||
      !URL.canParse(value) ||
      new URL(value).href.replace(/\/+$/, "") === new URL(value).origin,
    "must have no path, such as https://refunds.example.com",
  ),
  DATA_DIR: z.string().default("./data"),
  DATABASE_URL: address(/^postgres(ql)?:$/, "postgresql://user:password@host/database"),
  DATABASE_DIRECT_URL: address(/^postgres(ql)?:$/, "postgresql://user:password@host/database"),
  RUNS_AT_ONCE: wholeNumber(1).optional(),
  RUNS_WAITING: wholeNumber(0).default(400),
  ADMIN_EMAIL: email.optional(),
  ADMIN_PASSWORD: z.string().min(8, "must be at least 8 characters").optional(),
  ADMIN_API_TOKEN: z
    .string()
    .regex(/^\S{8,}$/, "must be at least 8 characters, with no spaces")
    .optional(),
  OPENAI_BASE_URL: address(/^https?:$/, "http://127.0.0.1:8080/v1"),
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_MODEL: z.string().optional(),
  OPENAI_API: z.enum(["chat", "responses"], "must be chat or responses").default("chat"),
  STRIPE_SECRET_KEY: z
    .string()
    .regex(/^(sk|rk)_/, "must be a secret key, which starts with sk_ or rk_")
    .optional(),
  STRIPE_WEBHOOK_SECRET: z.string().optional(),
  STRIPE_API_BASE: address(/^https?:$/, "http://127.0.0.1:12111"),
  SHOPIFY_SHOP: z
    .string()
    .trim()
    .toLowerCase()
    .regex(SHOP_NAME, "must be the shop's own name at Shopify, such as kettles.myshopify.com")
    .overwrite((given) => given.replace(SHOP_NAME, "$1.myshopify.com"))
    .optional(),
  SHOPIFY_CLIENT_ID: z.string().trim().optional(),
  SHOPIFY_CLIENT_SECRET: z.string().trim().optional(),
  SHOPIFY_ACCESS_TOKEN: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must be a token, with no spaces")
    .optional(),
  SHOPIFY_API_BASE: address(/^https?:$/, "http://127.0.0.1:12112"),
  SMTP_URL: address(/^smtps?:$/, "smtp://user:password@host:587"),
  MAIL_FROM: z.string().regex(/@/, "must be an email address").optional(),
  IMAP_URL: address(/^imaps?:$/, "imaps://user:password@host/INBOX"),
  MAIL_AUTHSERV_ID: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[^\s;]+$/, "must be one name, such as mx.google.com")
    .optional(),
  OIDC_ISSUER: address(/^https?:$/, "https://accounts.example.com"),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_TRUST_EMAIL: z.stringbool("must be true or false").default(false),
  OTEL_EXPORTER_OTLP_ENDPOINT: address(/^https?:$/, "http://127.0.0.1:4318"),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: address(/^https?:$/, "http://127.0.0.1:4318/v1/traces"),
  OTEL_EXPORTER_OTLP_PROTOCOL: z.string().trim().optional(),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: z.string().trim().optional(),
  OTEL_SDK_DISABLED: z.string().trim().toLowerCase().optional(),
  OTEL_TRACES_EXPORTER: z.string().trim().toLowerCase().optional(),
  OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: z
    .stringbool("must be true or false")
    .default(false),
  TRUST_PROXY: z.stringbool("must be true or false").default(false),
  LOG_LEVEL: z
    .enum(
      ["debug", "info", "warn", "error", "silent"],
      "must be debug, info, warn, error or silent",
    )
    .default("info"),
});

/** The environment, checked. `PUBLIC_URL` has no closing slash, and `DATA_DIR` is absolute. */
export type Config = z.infer<typeof variables> & { PUBLIC_URL: string };

/** Where traces go, if anywhere. */
export function tracesUrl(config: Config): string | undefined {
  if (config.OTEL_SDK_DISABLED === "true" || config.OTEL_TRACES_EXPORTER === "none") return;
  const base = config.OTEL_EXPORTER_OTLP_ENDPOINT?.replace(/\/+$/, "");
  return config.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? (base && `${base}/v1/traces`);
}
