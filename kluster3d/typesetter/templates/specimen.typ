// A text by itself, from which to learn whether the fonts have all of it.
#let data = json(bytes(sys.inputs.data))
#set document(date: datetime(year: 2000, month: 1, day: 1)) // PDF/A asks for one
#text(font: data.families, data.text)
