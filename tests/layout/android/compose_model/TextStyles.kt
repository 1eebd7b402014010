package androidx.compose.ui.text.style

enum class TextAlign { Start, Center, End, Justify }
enum class TextDecoration { Underline, LineThrough }
enum class TextOverflow { Clip, Ellipsis }

/** Material's, which gives the first and the last line their whole height. */
class LineHeightStyle
