package main

import "example.com/make24"

// The words on a worksheet.
const (
	sheetMake           phrase = "make"
	sheetMakeTarget     phrase = "make-target"
	sheetName           phrase = "name"
	sheetDate           phrase = "date"
	sheetNumber         phrase = "sheet"
	sheetPage           phrase = "page"
	sheetSomeUnsolvable phrase = "some-unsolvable"
	sheetBlank          phrase = "blank"
	sheetKey            phrase = "key"
	sheetOtherSolutions phrase = "other-solutions"
)

var sheetWords = phrasebook{
	make24.English: {
		sheetMake:           "Make %s",
		sheetMakeTarget:     "Make the target",
		sheetName:           "Name",
		sheetDate:           "Date",
		sheetNumber:         "Sheet %d",
		sheetPage:           "Page %d of %d",
		sheetSomeUnsolvable: "Some puzzles may have no solution.",
		sheetBlank:          "This page is blank, so that the answers are not printed on the back of a sheet.",
		sheetKey:            "Answer key",
		sheetOtherSolutions: "A puzzle may have other solutions too.",
	},
	make24.Chinese: {
		sheetMake:           "算 %s 点",
		sheetMakeTarget:     "巧算目标数",
		sheetName:           "姓名",
		sheetDate:           "日期",
		sheetNumber:         "第 %d 份",
		sheetPage:           "第 %d 页，共 %d 页",
		sheetSomeUnsolvable: "有些题可能无解。",
		sheetBlank:          "此页留空，以免双面打印时答案印在练习背面。",
		sheetKey:            "参考答案",
		sheetOtherSolutions: "解法可能不止一种。",
	},
}
