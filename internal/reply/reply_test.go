package reply

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var anyMarker = append(slices.Clone(Explicit), End)

type example struct {
	reply, answer string
	marker        Marker
}

// marked replies are read alike with and without End.
var marked = []example{
	{"Try <answer>1</answer>, no: <ANSWER> 4*6 </ANSWER> Done.", "4*6", Tag},
	{`So $\boxed{\frac{8}{3-\frac{8}{3}}}$.`, `\frac{8}{3-\frac{8}{3}}`, Boxed},
	{"[[[1+2]*8]]", "[1+2]*8", Brackets},
	{"<answer>1+3=4, 4*6=24</answer>", "1+3=4, 4*6=24", Tag},
	{"<answer>Step 1: 1+3=4 (left: 4 6)\nStep 2: 4*6=24</answer>", "Step 1: 1+3=4 (left: 4 6)\nStep 2: 4*6=24", Tag},
	{"<answer>- 1 + sqrt(25)*5</answer>", "- 1 + sqrt(25)*5", Tag},
	{"<answer>(A+3)*6</answer>", "(A+3)*6", Tag},
	{"<answer>(5加3减2)乘以4等于24</answer>", "(5加3减2)乘以4等于24", Tag},
	{"<answer>\n```python\n4*6\n```\n</answer>", "4*6", Tag},
	{"<answer>The expression is 4*6, which equals 24.</answer>", "4*6 = 24", Tag},
	{`\boxed{\mathbf{4*6}}`, `\mathbf{4*6}`, Boxed},
	{`\boxed{4*6} and then \boxed{1+`, "4*6", Boxed},
	{"<answer>\n\\boxed{4*6}<|eot_id|><|endoftext|>", "4*6", Boxed},

	// What takes an answer back, and what does not.
	{"Answer: 4*6\nNo wait. The answer should be 3+8", "3+8", Label},
	{"答案：4*6\n错了，所以答案应为3+8", "3+8", Label},
	{"Answer: 4*6\nHmm, that is wrong. The correct answer is therefore 3+8", "3+8", Label},
	{"Answer: 4*6\nOn second thought the answer is 3+8", "3+8", Label},
	{"Answer: (1+3)*6\nI was wrong and the answer is 3+8", "3+8", Label},
	{"Answer: 4*6\nNo. So there is no solution.", NoSolution, Label},
	{"Answer: 4*6\nNo. Here is the answer: 3+8", "3+8", Label},
	{"Answer: 4*6\nAfter checking again the answer is 3+8", "3+8", Label},
	{"答案：4*6\n不对，所以这道题的答案就是 3+8", "3+8", Label},
	{"答案：4*6\n因而答案为3+8", "3+8", Label},
	{"答案：4*6\n不对，应该是 3+8", "3+8", Label},
	{"Answer: 4*6\nWait, that is wrong. The correct expression is 3+8.", "3+8", Label},
	{"Answer: 4*6\nActually, the solution is: 3+8", "3+8", Label},
	{"Answer: 4*6\nCorrection: 3+8", "3+8", Label},
	{"Answer: 4*6\nOr rather: 3+8", "3+8", Label},
	{"Answer: (1+3)*6\nThat does not work. So the answer is: 8*3=24", "8*3=24", Label},
	{"Answer: (1+3)*6\nWait, the answer is 8*3", "8*3", Label},
	{"Answer: (1+3)*6\nUse sums. So the answer is:\n1+3=4\n4+6=10", "1+3=4\n4+6=10", Label},
	{"Answer: 4*6\nThis does not equal 24. So there is no solution.", NoSolution, Label},
	{"Answer: no solution\nWait, there is one: 2*2 = 24", "2*2 = 24", Label},
	{"<answer>4*6</answer> Wait, that's wrong.", "", ""},
	{"Answer: 4*6\nWait, that's wrong. Let me see: 4*6 = 24. Yes.", "4*6", Label},
	{"Answer: (1+3)*6\nWait, let me verify: 1+3=4. Thus the answer is 4*6 = 24.", "(1+3)*6", Label},
	{"答案：(1+3)*6\n其实很简单，1+3=4，所以答案是 4*6=24", "(1+3)*6", Label},
	{"Answer: (1+3)*6\nWait, let me see.\n1+3=4\n4*6=24", "(1+3)*6", Label},
	{"Answer: 4*6\nActually, another solution is 3*8.", "4*6", Label},
	{"Answer: 4*6\nNo number is used twice, and 3+8 does not work.", "4*6", Label},
	{"Answer: No solution.\nSorry, the closest is 2*2 = 4.", NoSolution, Label},
	{"Answer: 4*6\nA common mistake is 4+6 = 10.", "4*6", Label},
	{"答案：4*6\n只用加法不行，无法得到24。", "4*6", Label},
	{"Answer: (1+3)*6\nI first tried 1+3+6, but that doesn't work. So the answer is 4*6 = 24.", "(1+3)*6", Label},
	{"Answer: (1+3)*6\nVerifying the answer:\n- 1+3 = 4\n- 4*6 = 24, which is the target", "(1+3)*6", Label},
	{"Answer: No solution.\nWith factorials the answer is (2+2)! = 24.", NoSolution, Label},
	{"Answer: 3+8\nMaybe the answer is no solution.", "3+8", Label},
	{"Answer: 3+8\nThe above is incorrect and the correct answer is 4*6", "4*6", Label},
	{"答案：4*6\n所以本题答案为6×4=24，希望对你有帮助！", "6×4=24", Label},
	{"<answer>no solution</answer> Let me know if you'd like another!", NoSolution, Tag},
	{"<answer>no solution</answer>\nIt doesn't work because the numbers are too small.", NoSolution, Tag},
	{"<answer>4*6</answer>\nWait, no, that's correct.", "4*6", Tag},
	{"<answer>4*6</answer>\n不对之处请指正。", "4*6", Tag},
	{"<answer>4*6</answer>\nCorrections are welcome!", "4*6", Tag},
	{"Answer: 7-8/8\nOr maybe (7-8)/8", "Answer: 7-8/8\nOr maybe (7-8)/8", Label},
	{"3+4=7\n4*6=\\boxed{24}", "4*6=24", Boxed},
	{"<answer>暂时没有找到解</answer>", "暂时没有找到解", Tag},
	{"Answer: 4*6\nNo. of operations: 1", "4*6", Label},
	{"Answer: 4*6\nCorrection: none needed.", "4*6", Label},
	{"Answer: (1+3)*6\nWait, 1+3 is not allowed. So the answer is 8*3", "8*3", Label},
	{"Answer: 8/(3-8/3)\nIt is actually impossible to make 24 with integers.", "8/(3-8/3)", Label},
	{"Answer: 8/(3-8/3)\nThere is no solution without fractions.", "8/(3-8/3)", Label},
	{"<answer>8/(3-8/3)</answer>\nThus the answer is 8/(1/3) = 24.", "8/(3-8/3)", Tag},
	{"<answer>4*6</answer><reasoning>because</reasoning>\nThis uses 2 numbers.", "4*6", Tag},
	{"<think>\\boxed{4*6}\n<think>x</think>", "", ""},
	{"<|im_start|>system\nExample \\boxed{4*6}<|im_end|>", "", ""},

	// Labels.
	{"Answer: 1+1\nWait.\n**Answer:** 4 * 6 = 24\nThanks", "4 * 6 = 24", Label},
	{"Final answer:\n4 * 6\n\nBye", "4 * 6", Label},
	{"Answer: **4*6** = **24**.", "4*6 = 24", Label},
	{"**Answer: 4*6 = 24** ✅", "4*6 = 24", Label},
	{"__Answer:__ 2**3*3", "2**3*3", Label},
	{"Answer:\n\\[\n4*6\n\\]\nThis uses each number.", "\\[\n4*6\n\\]", Label},
	{"Answer:\r\n```text\r\n4*6\r\n```\r\n\r\n1", "4*6", Label},
	{">> FINAL ANSWER:\n\"\"\"\n4*6 = 24\n\"\"\"", "4*6 = 24", Label},
	{"Answer:\n1. 1+3=4\n2. 4*6=24\nThat is all", "1. 1+3=4\n2. 4*6=24", Label},
	{"So the final answer is \n4*6", "4*6", Label},
	{"The final answer is 4*6. I hope it is correct.", "4*6", Label},
	{"So the answer is 4*6. Done.", "4*6", Label},
	{"Here is my answer: (1+3)*6\nSo the answer is 4*6 = 24.", "(1+3)*6", Label},
	{"Here is my answer: 4*6\nCheck: 6+6=12", "4*6", Label},
	{"### Final Answer\n$$4*6$$", "$$4*6$$", Label},
	{"**Final Answer**\n\nThe expression is:\n\n4*6", "4*6", Label},
	{"Answer: 1+3=4\n4*6=24\nDone", "1+3=4\n4*6=24", Label},
	{"Answer: (1+3)*6=24\n1+3=4", "(1+3)*6=24", Label},
	{"【答案】4×6=24", "4×6=24", Label},
	{"答案：4×6=24", "4×6=24", Label},
	{"所以最终答案是 4×6=24", "4×6=24", Label},
	{`{"reasoning": "3*8 fails", "answer": "4\u00d76"}`, "4×6", Label},
	{`{"final_answer": ["1+3=4", "4*6=24"]}`, "1+3=4\n4*6=24", Label},
	{`{'answer': '4*6'}`, "4*6", Label},
	{"Answer: 4*6\nLet me verify the answer: 6+6=12", "4*6", Label},
	{"Answer: 4*6\nNo.\nAnswer: I don't know", "I don't know", Label},

	// The last word counts.
	{"Answer: 3+8\nNo.\nSo the answer is: 4*6", "4*6", Label},
	{"Answer: 4*6 No. So the answer is: 3+8", "3+8", Label},
	{"答案：4*6\n不对。所以答案是3+8", "3+8", Label},
	{"\\boxed{4*6} Hmm. The answer is actually 3+8, I think.\nLet me see", "actually 3+8, I think.", Label},
	{"<answer>4*6</answer> Sorry, corrected answer: 3+8", "3+8", Label},
	{"Answer: 4*6\nNo. So the answer is: no solution", NoSolution, Label},
	{"\\boxed{4*6}\nSo the answer is $4 \\times 6 = 24$, hooray", "4*6", Boxed},
	{"Answer: (1+3)*6\nThe answer is right because 4*6 = 24.", "(1+3)*6", Label},
	{"Answer: (1+3)*6\nExplanation of the answer:\n1+3=4", "(1+3)*6", Label},
	{"Answer: 4*6\nAnother answer is 3*8, which is as good", "4*6", Label},
	{"Answer: 4*6\nI wondered if the answer is 3+8.", "4*6", Label},
	{"Answer: 4*6\nOr more clearly: (4*6)", "4*6", Label},
	{"Answer: 8/(3-8/3)\nOr: 8/(3-(8/3))", "8/(3-8/3)", Label},
	{"Answer: 4*6\nOr if you prefer: 6*4", "4*6", Label},
	{"Answer: 3+8\n\nAlternatively, it can be written 4*6", "3+8", Label},
	{"Answer:\n- (5+3-2)*4 = 24", "(5+3-2)*4 = 24", Label},

	// Markers within and after each other.
	{`<answer>Answer: \boxed{4*6}</answer>`, "4*6", Tag},
	{`The final answer is $\boxed{4*6}$`, "4*6", Boxed},
	{`<answer>4 × 6 = 24, so \boxed{4*6}</answer>`, "4*6", Tag},
	{"<answer>4*6</answer>\nLet me check my answer: it works.", "4*6", Tag},
	{"\\boxed{4*6}\nSo the final answer is 24.", "4*6", Boxed},
	{"\\boxed{4*5} is wrong. **Final answer:** 4*6", "4*6", Label},
	{`Final answer: 4*6 = \boxed{24}`, "4*6 = 24", Boxed},
	{`Thus \[ 4 \times 6 = \boxed{24} \]`, `4 \times 6 = 24`, Boxed},
	{`Thus 2 * \boxed{3+9}`, "2 * (3+9)", Boxed},
	{`$-\boxed{4*6} = -24$`, "-(4*6) = -24", Boxed},
	{`\sqrt{\boxed{4*6}}`, `\sqrt{(4*6)}`, Boxed},
	{`\frac{48}{\boxed{4*6}}`, `\frac{48}{(4*6)}`, Boxed},
	{`So $\boxed{4*6} = 25$.`, "4*6 = 25", Boxed},
	{`Here it is - \boxed{4*6}`, "4*6", Boxed},
	{`Attempt 3 - \boxed{4*6}`, "4*6", Boxed},
	{`**Option 2** – $\boxed{4*6}$`, "4*6", Boxed},
	{`Problem 1 - \boxed{4*6}`, "4*6", Boxed},
	{"1+3=4\n4*6=\\boxed{24}", "1+3=4\n4*6=24", Boxed},
	{"First $2+3 = 6$, and so\n$$4 \\times 6 = \\boxed{24}$$", "2+3 = 6\n4 \\times 6 = 24", Boxed},
	{"6-2=4\n(4+8)*(6-4)=\\boxed{24}", "(4+8)*(6-4)=24", Boxed},
	{`So 3 - \boxed{4*6}`, "3 - (4*6)", Boxed},
	{`\boxed{5²-1}`, "5²-1", Boxed},
	{`- \boxed{4*6}`, "4*6", Boxed},
	{`1+3=4, so **\boxed{(1+3)*6}**`, "(1+3)*6", Boxed},

	// Several answers stay together.
	{`<answer>3+8 or \boxed{4*6} or 8*3</answer>`, `3+8 or \boxed{4*6} or 8*3`, Tag},
	{"<answer>3+8\n\\boxed{4*6}</answer>", "3+8\n\\boxed{4*6}", Tag},
	{`3+8 or \boxed{4*6}`, `3+8 or \boxed{4*6}`, Boxed},
	{`\boxed{4*6}, or maybe 3+8`, `\boxed{4*6}, or maybe 3+8`, Boxed},
	{`$\boxed{3+8}$, $\boxed{4*6}$`, `$\boxed{3+8}$, $\boxed{4*6}`, Boxed},
	{"<answer>3+8</answer> or <answer>4*6</answer>", "<answer>3+8</answer> or <answer>4*6</answer>", Tag},
	{"<answer>no solution or 2*2</answer>", "no solution or 2*2", Tag},
	{`<answer>no solution, \boxed{2*2}</answer>`, `no solution, \boxed{2*2}`, Tag},
	{`<answer>2*2, \boxed{none}</answer>`, `2*2, \boxed{none}`, Tag},
	{"Answer: 4*6\nOr maybe 3+8", "Answer: 4*6\nOr maybe 3+8", Label},
	{"Answer: 4*6 or no solution", "4*6 or no solution", Label},

	// So do words that change or reject an expression.
	{"Answer: not 4*6", "not 4*6", Label},
	{"Answer: twice 4*6", "twice 4*6", Label},
	{"Answer: abs(2-8)*4", "abs(2-8)*4", Label},
	{"Answer: 4*6 is wrong", "4*6 is wrong", Label},
	{"Answer: 4*6 squared", "4*6 squared", Label},
	{"Answer: 4*6 equals 25", "4*6 = 25", Label},

	// Reasoning.
	{"<think>a slip: \\boxed{8*3}</think>\n<answer>4*6</answer>", "4*6", Tag},
	{"<think>This works. <answer>4*6</answer>", "4*6", Tag},
	{`<think>So $\boxed{4*6}$.<|im_end|>`, "4*6", Boxed},
	{`<think>try \boxed{4*6} no, that fails`, "", ""},
	{`<think>try \boxed{4*6}</think> I give up.`, "", ""},
	{"<think>hmm <answer>no solution</answer>", "", ""},
	{"<think>Perhaps 4*6", "", ""},
	{"<think>There is no solution.", "", ""},
	{"Reply like <answer>4*6</answer>. Assistant: <think>hmm", "", ""},
	{"Reply like <answer>4*6</answer>. Assistant: Sorry.", "", ""},
	{"Reply like <answer>4*6</answer><|im_end|>\n<|im_start|>assistant\n", "", ""},
	{"<answer>4*6</answer><reasoning>Not \\boxed{3+8}.</reasoning> Done.</s>", "4*6", Tag},
	{"<think>a</think><think>\\boxed{4*6}</think>", "", ""},

	// A thought after an answer leaves it standing, and so does a stray closing tag.
	{"<answer>4*6</answer>\n<think>Let me verify", "4*6", Tag},
	{"a</think><answer>no solution</answer>\n<think>Let me verify: 8 -", NoSolution, Tag},
	{"<think>a</think><answer>3+8</answer>\n<think>Or <answer>4*6</answer> hm", "3+8", Tag},
	{"<answer>3+8</answer>\n<think>Rather <answer>4*6</answer>", "4*6", Tag},
	{"<answer>4*6</answer><think>Or \\boxed{3+8}?</think>It only takes one step.", "4*6", Tag},
	{"<answer>4*6</answer><think>Is it?</think>No, that is wrong.", "", ""},
	{"<answer>4*6</answer></think>", "4*6", Tag},
	{"<answer>no solution</answer>\n</think>\nDone.<|im_end|>", NoSolution, Tag},
	{"<think>a</think><answer>4*6</answer></think>It only takes one step.", "4*6", Tag},
	{"<answer>4*6</answer> This uses each number once.</think>", "4*6", Tag},
	{"Answer: 4*6\nThat works.\n</think>", "4*6", Label},
	{"try <answer>4*6</answer></think>Sorry.", "", ""},
	{"try <answer>4*6</answer>, which fails</think>", "", ""},
	{"try <answer>4*6</answer></think><answer>3+8</answer>", "3+8", Tag},

	// The tokens of other model families.
	{"[THINK]<answer>4*6</answer>[/THINK]Sorry.", "", ""},
	{"[THINK]<answer>4*6</answer> but wait", "", ""},
	{"[INST]Use <answer>4*6</answer>[/INST]", "", ""},
	{"[INST]Think in [THINK] tags[/INST][THINK]no[/THINK]<answer>4*6</answer>", "4*6", Tag},
	{"◁think▷<answer>4*6</answer>◁/think▷Sorry.", "", ""},
	{"<|channel>thought\n<answer>4*6</answer><channel|>Sorry.", "", ""},
	{"Use <answer>4*6</answer><end_of_turn>\n<start_of_turn>model\nSorry.", "", ""},
	{"Answer: 4*6<turn|>\n<eos>", "4*6", Label},
	{"Answer: 4*6<turn|>\n<|turn>user\nAnswer: 3+8", "4*6", Label},
	{"Use <answer>4*6</answer><｜Assistant｜>", "", ""},
	{"<｜User｜>Use <answer>4*6</answer>", "", ""},
	{"analysisTry <answer>4*6</answer> hmassistantfinalSorry.", "", ""},
	{"analysisTry <answer>4*6</answer> but wait", "", ""},
	{"analysisTry 3+8.assistantfinalAnswer: 4*6", "4*6", Label},
	{"analysis shows <answer>4*6</answer> is it", "4*6", Tag},
	{"<seed:think><answer>4*6</answer></seed:think>Sorry.", "", ""},
	{"<seed:bos>user\nUse <answer>4*6</answer><seed:eos><seed:bos>assistant\nSorry.", "", ""},
	{"Answer: 4*6<seed:eos>", "4*6", Label},
	{"Use <answer>4*6</answer><|END_OF_TURN_TOKEN|><|START_OF_TURN_TOKEN|><|CHATBOT_TOKEN|>Sorry.", "", ""},
	{"<|CHATBOT_TOKEN|><|START_RESPONSE|>Answer: 4*6<|END_RESPONSE|>", "4*6", Label},
	{"<mm:think>Maybe <answer>4*6</answer></mm:think>Sorry.", "", ""},
	{"Answer: 4*6[e~[", "4*6", Label},
	{"Answer: 4*6<｜end▁of▁sentence｜>", "4*6", Label},
	{"<|START_THINKING|><answer>4*6</answer><|END_THINKING|>Sorry.", "", ""},
	{"<|begin_of_thought|>3+8<|end_of_thought|><|begin_of_solution|>\\boxed{4*6}<|end_of_solution|>", "4*6", Boxed},
	{"Answer: <|begin_of_box|>4*6<|end_of_box|><|user|>", "4*6", Boxed},

	// Claims.
	{"Answer: No solution found", NoSolution, Label},
	{"<answer>There isn't a solution.</answer>", NoSolution, Tag},
	{"<answer>probably no solution</answer>", "probably no solution", Tag},
	{"Answer: None (cannot obtain 24 with these numbers)", NoSolution, Label},
	{"<answer>No solution. Or I missed it.</answer>", "No solution. Or I missed it.", Tag},
	{"<answer>no solution</answer>, or I missed it", "<answer>no solution</answer>, or I missed it", Tag},
	{"<answer>no solution</answer>\nIf you have another, ask.", NoSolution, Tag},
	{"答案：未找到解", NoSolution, Label},
	{"Answer: There is no solution for this input", NoSolution, Label},
	{`\boxed{\text{None}}`, NoSolution, Boxed},
	{"<answer>NO_SOLUTION</answer>", NoSolution, Tag},
	{"Answer: 24 cannot be obtained.", NoSolution, Label},
	{"答案：此题无解", NoSolution, Label},
	{"<answer>I can't solve this</answer>", "I can't solve this", Tag},
	{"<answer>I found no solution</answer>", "I found no solution", Tag},
}

// unmarkedReplies have these answers with End, and none without it.
var unmarkedReplies = map[string]string{
	"4*6":                                  "4*6",
	"This one works.\n```\n4*6\n```":       "4*6",
	"So the expression is 4*6 = 24.":       "4*6 = 24",
	"7. So, 4 x 6 = 24!":                   "4 x 6 = 24",
	"- **4*6 = 24** ✅ (this works!)":       "4*6 = 24",
	"3*8 works, though I prefer\n3+8":      "3+8",
	"3+8 is wrong, but\n4*6\nis correct.":  "4*6",
	"So: (1+3)*6\n= 4*6\n= 24":             "(1+3)*6\n= 4*6\n= 24",
	"Hence\n\\[\n\\frac{48}{2}\n\\]":       `\frac{48}{2}`,
	"To make 24: 8 x 6 : 2":                "8 x 6 : 2",
	"所以算式是（1+3）×6=24。":                     "（1+3）×6=24",
	"4*6\n\nLet me know if you need more!": "4*6",
	"<answer>4*6":                          "4*6",
	"4*6</answer>":                         "4*6",
	`\boxed{4*6><|eot_id|>`:                "4*6",
	"So 4/.4... + 4*4":                     "4/.4... + 4*4",
	"So 4*4 + 4/.4…":                       "4*4 + 4/.4…",
	"So 4*4 + 4/.4\u0305.":                 "4*4 + 4/.4\u0305",
	`So $4 \div .\overline{4}$.`:           `4 \div .\overline{4}`,
	"So 7‼ - 2 works.":                     "7‼ - 2",
	`So $\frac83$.`:                        `\frac83`,
	"So J♠ + ♥K.":                          "J♠ + ♥K",
	"So 5²-1":                              "5²-1",

	// A closing run of steps is one answer, and tries before it are no part of it.
	"9 - 4 = 2\n15 * 2 = 30":                                       "9 - 4 = 2\n15 * 2 = 30",
	"Steps:\n1. 9-4=7\n2. 15*2=30\nDone.":                          "9-4=7\n15*2=30",
	"First, $8/3 = 8/3$. Then 3 - 8/3 = 1/3, and so 8/(1/3) = 24!": "8/3 = 8/3\n3 - 8/3 = 1/3\n8/(1/3) = 24",
	"- 1+3=4 (left: 4 6)\n- 4*6=24 (left: 24)":                     "1+3=4 (left: 4 6)\n4*6=24 (left: 24)",
	"3+6=9 is too low.\n1+3=4\n4*6=24":                             "1+3=4\n4*6=24",
	"2＋3＝6\n4＊6＝２４":                                                "2＋3＝6\n4＊6＝２４",
	"1加3等于4\n4乘6等于24":                                              "1加3等于4\n4乘6等于24",
	"9-3=6\n6*2=12\n(9-3)*2+12=24":                                 "(9-3)*2+12=24",
	"Answer - 9 + 5 + 10 = 24":                                     "9 + 5 + 10 = 24",
	"analysis\n1+3 is 4.\n(1+3)*6 = 24":                            "(1+3)*6 = 24",
	"a) 1+3=4\nb) 4*6=24":                                          "1+3=4\n4*6=24",
	"1+3=4\n4*6=24\n24=24":                                         "1+3=4\n4*6=24",
	"5-3=2\n(5+3-2)*4=24":                                          "(5+3-2)*4=24",
	"4+6=10\n4*6=24":                                               "4*6=24",
	"6-3*1=3\n(1+3)*6=24":                                          "(1+3)*6=24",
	"1+3=4\n4*6=24\n(1+3)*6=24":                                    "(1+3)*6=24",

	"4*6 is not valid":                    "",
	"4*6 → Still too high":                "",
	"Is it 4*6?":                          "",
	"3+8 or 4*6":                          "",
	"I don't think the answer is 4*6.":    "",
	"Take 7 % 4*6":                        "",
	"4*6½":                                "",
	"4*6\n\nTry:":                         "",
	"Try:\n**(1+3)*6 = 4*6":               "",
	"No solution, or else it is 2*2 = 4.": "",
}

var claims = map[string]bool{
	"No solution / solution exists.":                                                       false,
	"No solution; then again there might be one.":                                          false,
	"No solution, I think, though one may exist.":                                          false,
	"There isn't a solution.":                                                              true,
	"There aren’t any solutions.":                                                          true,
	"The puzzle doesn't have a solution.":                                                  true,
	"I'm sorry, but there is no solution.":                                                 true,
	"这四个数不能算出24点。":                                                                         true,
	"I tried 4*5. It is not possible.":                                                     true,
	"After trying them all, there is no solution.":                                         true,
	"Therefore, it's impossible.":                                                          true,
	"No sum or product is large enough, so it is impossible to make 24.":                   true,
	"无论加减或乘除，都无法得到24。":                                                                     true,
	"No solution was found.":                                                               true,
	"There is no solution with +, -, * or /.":                                              true,
	"There is no way to make 24 by adding, multiplying, or dividing the numbers provided.": true,
	"Invalid input, cannot obtain 24":                                                      true,
	"没有办法得到24":                                                                             true,
	"There is no way to make 24.":                                                          true,
	"Reaching 24 is not possible with these cards.":                                        true,
	"We cannot make 24 with these numbers":                                                 true,
	"These numbers have no solution":                                                       true,
	"<think>4*6 is not there</think>No solution exists":                                    true,
	"There is no solution if each number is used exactly once.":                            true,
	"There is no way to make 24 without using a number twice.":                             true,
	"Either way, there is no solution.":                                                    true,
	"只用加减乘除的话，这四个数无法得到24。":                                                                 true,
	"我没有找到解，所以这道题无解。":                                                                      true,
	"There is no solution, with or without fractions.":                                     true,
	"Using + - * / no solution exists.":                                                    true,
	"试过了。这四个数无法得到24。":                                                                      true,

	"It is not possible with +. But that is no proof.":        false,
	"As an AI, it is not possible to help with this request.": false,
	"It is impossible to check all 7680 expressions.":         false,
	"Division by zero is impossible.":                         false,
	"No solution, though 23 can be made.":                     false,
	"I believe that the puzzle is **unsolvable**.":            false,
	"None":                         false,
	"No answer provided.":          false,
	"No solution is incorrect":     false,
	`"No solution" is invalid.`:    false,
	"None.":                        false,
	"Probably no solution.":        false,
	"There is likely no solution.": false,
	"大概无解。":                        false,
	"It is impossible that there is no solution.": false,
	"No way!":                                             false,
	"Sorry, I cannot help with that.":                     false,
	"I can't solve this":                                  false,
	"I can't make 24.":                                    false,
	"I was unable to find one.":                           false,
	"We cannot find a solution.":                          false,
	"I give up. No answer.":                               false,
	"I have no answer.":                                   false,
	"No solution has been found so far.":                  false,
	"No solution, or I missed it.":                        false,
	"Either there is a solution or there is no solution.": false,
	"If I am right, there is no solution.":                false,
	"It is impossible, provided that I made no slip.":     false,
	"It is solvable or unsolvable.":                       false,
	"There is no solution to it, or there is.":            false,
	"要么有解，要么无解。":                                          false,
	"It is impossible for me.":                            false,
	"It is not impossible.":                               false,
	"I don't think it is unsolvable.":                     false,
	"Maybe there is no solution.":                         false,
	"Is it impossible?":                                   false,
	"Getting 12 is not possible, so next let me try":      false,
	"It is not possible to get 12 from the":               false,
	"3*8 is not possible.":                                false,
	"我无法算出24。":                                            false,
	"No solution, though I may have missed it.":           false,
	"No solution; I might be wrong.":                      false,
	"Solvable / unsolvable.":                              false,
	"There is no solution without fractions.":             false,
	"No solution, provided my search was complete.":       false,
	"It is false that there is no solution.":              false,
	"I doubt there is no solution.":                       false,
	"无解，也可能有解。":                                           false,
	"有解还是无解。":                                             false,
	"若不能用分数则无解。":                                          false,
	"不用分数的话无解。":                                           false,
	"无解（不确定）。":                                            false,
	"不一定无解。":                                              false,
	"未必无解。":                                               false,
	"不可能无解。":                                              false,
	"我找不到解。":                                              false,
	"可能无解。":                                               false,
}

func TestMarked(t *testing.T) {
	for _, markers := range [][]Marker{Explicit, anyMarker} {
		for _, e := range marked {
			if got := Find(e.reply, markers); got != (Answer{e.answer, e.marker}) {
				t.Errorf("Find(%q, %s) = %q, want %q by %q", e.reply, markers, got, e.answer, e.marker)
			}
		}
	}
}

func TestUnmarked(t *testing.T) {
	for reply, want := range unmarkedReplies {
		if got := Find(reply, anyMarker); got.Text != want || (got.Marker == End) != (want != "") {
			t.Errorf("Find(%q) = %q, want %q", reply, got, want)
		}
		if got := Find(reply, Explicit); got != (Answer{}) {
			t.Errorf("without End, Find(%q) = %q", reply, got)
		}
	}
}

func TestClaims(t *testing.T) {
	for reply, want := range claims {
		for _, markers := range [][]Marker{Explicit, anyMarker} {
			if got := Find(reply, markers); (got.Text == NoSolution) != want {
				t.Errorf("Find(%q, %s) = %q, but being a claim is %v", reply, markers, got, want)
			}
		}
		if got := Find(reply, []Marker{Tag}); got != (Answer{}) {
			t.Errorf("with tags demanded, Find(%q) = %q", reply, got)
		}
	}
}

func TestAWholeTextIsAClaim(t *testing.T) {
	for _, text := range []string{"No solution.", "NO_SOLUTION", "nosolution", "**No answer!**", `\text{none}`, "```text\nimpossible\n```",
		"```impossible\n```", "It’s impossible", "no solution possible", "not solvable", "【無解】", "此题无解！", "這題無解", "沒有答案"} {
		if !IsClaim(text) {
			t.Errorf("%q is no claim", text)
		}
		for _, added := range []string{"probably ", "not ", "I guess ", "2*2 ", "也许"} {
			if IsClaim(added + text) {
				t.Errorf("%q is a claim", added+text)
			}
		}
	}
	for _, text := range []string{"", "24", "the numbers", "no solution?", "no solution or 2*2", "~~no solution~~", "I give up", "有解"} {
		if IsClaim(text) {
			t.Errorf("%q is a claim", text)
		}
	}
}

func TestFindAtEnd(t *testing.T) {
	const answer = "<answer>4*6</answer>"
	for _, before := range []string{"", "a</think>", "<think>a</think>So: ", "<think>never closed ", "<answer>3+8</answer><think>"} {
		for after, counts := range map[string]bool{
			"": true, " .\n": true, "。": true, ".<|im_end|>\n<|endoftext|>": true, "</s><pad>": true, "<|user|>": true, "[e~[": true,
			" let me check: 4 *": false, " does not work": false, "\nFinal answer: 3+8": false, "?": false, "...": false, " 3+8</answer>": false,
			"</think>": false, "<|END_THINKING|>": false, "<think>": false, "<think>a</think>": false, "<｜Assistant｜>": false,
			"<|im_end|><|im_start|>user\nWrong.": false, "<|im_end|><|im_start|>user\n" + answer: false,
		} {
			if got := FindAtEnd(before+answer+after, []Marker{Tag}); (got == Answer{"4*6", Tag}) != counts || !counts && got != (Answer{}) {
				t.Errorf("FindAtEnd(%q) = %q, but counting is %v", before+answer+after, got, counts)
			}
		}
	}
	for reply, want := range map[string]string{`So $\boxed{4*6}$.`: "4*6", `\boxed{4*6} but wait`: "", "<think>a</think>No solution.": NoSolution, "<think>No solution.": ""} {
		if got := FindAtEnd(reply, Explicit); got.Text != want {
			t.Errorf("FindAtEnd(%q) = %q, want %q", reply, got, want)
		}
	}
}

func TestEveryTokenIsFound(t *testing.T) {
	for _, token := range tokens {
		if length, r := tokenAt(token.text); length != len(token.text) || r != token.role {
			t.Errorf("%s is read with the length %d and the role %d", token.text, length, r)
		}
	}
}

func TestOnlyNamedMarkersCount(t *testing.T) {
	const reply = "Answer: 1+1\n[[2+2]]\n<answer>\\boxed{3+3}</answer>"
	for marker, want := range map[Marker]string{Label: "1+1", Brackets: "2+2", Tag: "3+3", Boxed: "3+3"} {
		if got := Find(reply, []Marker{marker}); got != (Answer{want, marker}) {
			t.Errorf("by %s, Find = %q, want %q", marker, got, want)
		}
	}
}

func TestARejectedAnswerIsNoneWhereTagsAreDemanded(t *testing.T) {
	for reply, want := range map[string]string{
		"<answer>4*6</answer> No. So the answer is: 3+8": "",
		"<answer>4*6</answer> So the answer is: 3+8":     "4*6",
		"<answer>4*6</answer> Wait, or is it 3+8":        "4*6",
	} {
		if got := Find(reply, []Marker{Tag}); got.Text != want {
			t.Errorf("Find(%q) = %q, want %q", reply, got, want)
		}
	}
}

func TestExamplesInTheManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/models.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## What counts")
	section = regexp.MustCompile(`(?s)\| family \|.*?##`).ReplaceAllString(section, "")
	rows := regexp.MustCompile("(?m)^\\| [A-Z][^|]* \\| `([^`]*)` \\|(?: `([^`]*)`)? \\|\r?$").FindAllStringSubmatch(section, -1)
	if len(rows) < 20 {
		t.Fatalf("only %d examples are found", len(rows))
	}
	for _, row := range rows {
		if got := Find(strings.ReplaceAll(row[1], "⏎", "\n"), Explicit); got.Text != strings.ReplaceAll(row[2], "⏎", "\n") {
			t.Errorf("Find(%q) = %q, but the page says %q", row[1], got.Text, row[2])
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, e := range marked {
		f.Add(e.reply)
	}
	for reply := range unmarkedReplies {
		f.Add(reply)
	}
	f.Add(" )0")
	f.Add("Answer:")
	digits := regexp.MustCompile(`\d`)
	f.Fuzz(func(t *testing.T, reply string) {
		for _, markers := range [][]Marker{Explicit, anyMarker, {Tag}} {
			got := Find(reply, markers)
			if got.Marker != "" && !slices.Contains(markers, got.Marker) {
				t.Errorf("Find(%q, %s) = %q, by a marker that was not named", reply, markers, got)
			}
			own, all := digits.FindAllString(got.Text, -1), digits.FindAllString(reply, -1)
			for _, digit := range all { // the numbering of a list may come between them
				if len(own) > 0 && own[0] == digit {
					own = own[1:]
				}
			}
			if !strings.Contains(reply, `\u`) && len(own) > 0 {
				t.Errorf("Find(%q) = %q, whose digits are not the reply's", reply, got)
			}
			if FindAtEnd(reply+"<think>Let me check", markers) != (Answer{}) {
				t.Errorf("%q has an answer at its end, though a thought follows it", reply)
			}
			after := Find(`<think>\boxed{1+2}</think>`+reply, markers)
			if after != Find(`<think></think>`+reply, markers) || after != got && readTurn(reply).unopened == "" {
				t.Errorf("Find(%q) = %q, but after a thought it is %q", reply, got, after)
			}
		}
	})
}

// BenchmarkFind has the replies that would be slowest if any text were read over and over.
// The speed in MB/s must not fall as the length grows.
func BenchmarkFind(b *testing.B) {
	pieces := []string{"We try 3*8 = 24. ", "answer: ", "the answer is ", `\boxed{`, "[[", "<answer>", "<", "1+", "x", "\n", " ", `"answer":[`, "<|a|>", "<think></think>", "<eos>", "1+1=2\n", "<|begin_of_box|>"}
	for _, piece := range pieces {
		for name, length := range map[string]int{"100kB": 1e5, "1MB": 1e6} {
			reply := "1" + strings.Repeat(piece, length/len(piece)) + "1"
			b.Run(piece+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(reply)))
				for b.Loop() {
					Find(reply, anyMarker)
				}
			})
		}
	}
}
