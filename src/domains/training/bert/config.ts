/** A BERT config, as Google's code and Hugging Face's write it. */
import { formatCount, quote } from "../../../report/format";
import { errorMessage, fileError } from "../../../report/input-error";
import { z } from "../../../report/zod";
import { roundUp } from "../model/model";
import type { Architecture } from "./plan";

const activation = z.enum(["gelu", "gelu_new", "gelu_pytorch_tanh", "relu"]);
const ACTIVATIONS: Record<z.infer<typeof activation>, Architecture["activation"]> = {
  gelu: "gelu",
  gelu_new: "gelu-tanh",
  gelu_pytorch_tanh: "gelu-tanh",
  relu: "relu",
};

const size = z.int().positive().max(1e7).describe("a whole number above 0");
const small = z.number().positive().max(1).describe("a number above 0 and at most 1");

const configSchema = z.object({
  vocab_size: size,
  hidden_size: size,
  num_hidden_layers: z.int().positive().max(1000).describe("a whole number from 1 to 1,000"),
  num_attention_heads: size,
  intermediate_size: size,
  hidden_act: activation.default("gelu").describe(`one of ${activation.options.join(", ")}`),
  max_position_embeddings: size.default(512).describe(size.description!),
  initializer_range: small.default(0.02).describe(small.description!),
  layer_norm_eps: small.default(1e-12).describe(small.description!),
});

interface Config {
  architecture: Architecture;
  maxLength: number;
}

function describeFound(value: unknown): string {
  if (value === undefined) return "but it is missing";
  if (typeof value === "object" && value) return "not a list or object";
  return `not ${typeof value === "string" ? quote(value) : value}`;
}

function parse(file: string, text: string): z.infer<typeof configSchema> {
  let json: Record<string, unknown>;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const notANumber = /"(\w+)"\s*:\s*(NaN|-?Infinity)/.exec(text);
    if (notANumber) throw fileError(file, notANumber[1], `${notANumber[2]} is not a number.`);
    const position = /position (\d+)/.exec(errorMessage(error))?.[1];
    const line = text.slice(0, Number(position)).split("\n").length;
    throw fileError(file, position ? `line ${line}` : null, "this is not valid JSON.");
  }
  for (const [key, field] of Object.entries(configSchema.shape)) {
    if (field.safeParse(json[key]).success) continue;
    throw fileError(file, key, `it must be ${field.description}, ${describeFound(json[key])}.`);
  }
  return configSchema.parse(json);
}

/** Configs often round the vocabulary's size up, for the sake of fast kernels. */
const ROUNDED_TO = 128;

export function readConfig(
  file: string,
  text: string,
  vocabulary: { file: string; size: number },
): Config {
  const config = parse(file, text);
  const { vocab_size: stated, hidden_size: hidden, num_attention_heads: heads } = config;
  if (hidden % heads !== 0) {
    const cause = `${hidden} cannot be split among ${heads} attention heads.`;
    throw fileError(file, "hidden_size", cause);
  }
  if (stated < vocabulary.size || stated > roundUp(vocabulary.size, ROUNDED_TO)) {
    const cause = `it is ${formatCount(stated)}, but the vocabulary ${vocabulary.file} has ${formatCount(vocabulary.size)} tokens. They do not fit each other.`;
    throw fileError(file, "vocab_size", cause);
  }
  const architecture = {
    layers: config.num_hidden_layers,
    hidden,
    heads,
    intermediate: config.intermediate_size,
    vocabulary: vocabulary.size,
    activation: ACTIVATIONS[config.hidden_act],
    spread: config.initializer_range,
    normEpsilon: config.layer_norm_eps,
  };
  return { architecture, maxLength: config.max_position_embeddings };
}
