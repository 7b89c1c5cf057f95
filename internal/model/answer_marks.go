package model

// A family is the marks with which some models set their reasoning apart. A server with no parser for the marks
// leaves them in the content. They are written in lower case, and match in any.
type family struct {
	opens []string
	// closes are tried in order, so one that begins with another comes before it.
	closes []string
	// fallbacks close reasoning that was opened, if none of closes does.
	fallbacks []string
	// markup is set if an answer may hold the marks as elements of its own.
	markup bool
	// words is set if the closing marks are ordinary words, which close nothing unless reasoning was opened.
	words bool
}

// thinkCloses lets a model close its reasoning with another spelling than it opened it with.
var thinkCloses = []string{"</think>", "</thinking>", "</reasoning>", "[/think]"}

// harmonyFinal begins gpt-oss's answer, with its special tokens and without them.
var harmonyFinal = []string{"<|channel|>final<|message|>", "<|channel|>final", "assistantfinal"}

// bareHarmony is gpt-oss without its special tokens. It has no opening mark, but see bareAnalysis.
var bareHarmony = family{closes: harmonyFinal, fallbacks: []string{"assistantcommentary"}}

var families = []family{
	// Qwen, DeepSeek, GLM, Phi, Nemotron, Hunyuan, ERNIE, OLMo, Granite 3.3, EXAONE 4, Kimi K2, MiniMax M2
	{opens: []string{"<think>"}, closes: []string{"</think>"}, fallbacks: thinkCloses},
	// Magistral
	{opens: []string{"[think]"}, closes: []string{"[/think]"}, fallbacks: thinkCloses},
	// Models that were prompted or tuned to think aloud
	{opens: []string{"<thinking>"}, closes: []string{"</thinking>"}, fallbacks: thinkCloses, markup: true},
	{opens: []string{"<reasoning>"}, closes: []string{"</reasoning>"}, fallbacks: thinkCloses, markup: true},
	// EXAONE Deep, Marco-o1
	{opens: []string{"<thought>"}, closes: []string{"</thought>"}, markup: true},
	// gpt-oss. Its commentary channel holds tool calls and words for the user.
	{
		opens:     []string{"<|channel|>analysis", "analysis<|message|>"},
		closes:    harmonyFinal,
		fallbacks: []string{"<|channel|>commentary", "assistantcommentary", "<|end|>"},
	},
	// Gemma 4, whose first token a server may drop
	{opens: []string{"<|channel>thought", "<|channel>", "thought\n"}, closes: []string{"<channel|>"}},
	// MedGemma
	{opens: []string{"<unused94>"}, closes: []string{"<unused95>"}},
	// Kimi
	{opens: []string{"◁think▷"}, closes: []string{"◁/think▷"}},
	// Seed-OSS
	{opens: []string{"<seed:think>"}, closes: []string{"</seed:think>"}},
	// MiniMax M3
	{opens: []string{"<mm:think>"}, closes: []string{"</mm:think>"}},
	// LongCat
	{opens: []string{"<longcat_think>"}, closes: []string{"</longcat_think>"}},
	// Cohere Command
	{opens: []string{"<|start_thinking|>"}, closes: []string{"<|end_thinking|>", "<|start_response|>"}},
	// OpenThinker, Sky-T1, Bespoke-Stratos
	{opens: []string{"<|begin_of_thought|>"}, closes: []string{"<|end_of_thought|>", "<|begin_of_solution|>"}},
	// Solar Open
	{opens: []string{"<|think|>"}, closes: []string{"<|content|>"}, fallbacks: []string{"<|/think|>", "<|end|>"}},
	// Apertus
	{opens: []string{"<|inner_prefix|>"}, closes: []string{"<|inner_suffix|>"}},
	// Pangu
	{opens: []string{"[unused16]"}, closes: []string{"[unused17]"}},
	// llama.cpp's command line
	{opens: []string{"[start thinking]"}, closes: []string{"[end thinking]"}},
	// Apriel
	{opens: []string{"here are my reasoning steps:"}, closes: []string{"[begin final response]"}},
	// Granite 3.2
	{
		opens:  []string{"here is my thought process:", "here's my thought process:"},
		closes: []string{"here is my response:", "here's my response:"},
		words:  true,
	},
}

// startTokens may stand before reasoning or an answer, and are part of neither.
var startTokens = []string{
	"<|start|>assistant", "<|begin|>assistant", "<|im_start|>assistant", "<|assistant|>", "<start_of_turn>model",
	"<|turn>model", "<|constrain|>json", "<|message|>", "<|start_response|>", "<|start_text|>", "<|begin_of_solution|>",
	"<|begin_of_box|>",
}

// answerTags enclose the answer that follows reasoning, in Hunyuan, Granite, ERNIE and Marco-o1.
var answerTags = []string{"answer", "response", "output"}

// endTokens end a turn. A server that does not know one as special passes it on.
var endTokens = []string{
	"<eos>", "</s>", "<pad>", "<end_of_turn>", "<turn|>", "[eos]", "[e~[", "[unused10]", "[|endofturn|]", "<seed:eos>",
	"</longcat_s>", "<extra_id_1>", "<special_12>", "<eos_token>", "<|im_end|>", "<|endoftext|>", "<|end_of_text|>",
	"<|eot_id|>", "<|eom_id|>", "<|eot|>", "<|eom|>", "<|eos|>", "<|end|>", "<|return|>", "<|call|>", "<|flush|>",
	"<|user|>", "<|observation|>", "<|endofturn|>", "<|end_of_turn|>", "<|end_of_turn_token|>", "<|end_response|>",
	"<|end_text|>", "<|assistant_end|>", "<|role_end|>", "<|end_of_solution|>", "<|end_of_box|>", "<|end_of_sentence|>",
	"<｜end▁of▁sentence｜>", "<|end▁of▁sentence|>", "<｜hy_place▁holder▁no▁2｜>", "[end final response]", "[end of text]",
}
