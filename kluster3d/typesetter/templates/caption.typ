// Words that lie on a photograph, on a page that is no larger than they are.
#import "pieces.typ": *
#set page(width: auto, height: auto, margin: data.margin * 1pt, fill: none)

#context {
  let room = area(0pt, 0pt, ..data.room.map(side => side * 1pt))
  let make(attempt) = lines(data.text, data.size * attempt.scale * 1pt, room.width, rgb(data.ink), strong: true, breaks: attempt.breaks)
  largest(room, make).body
}
