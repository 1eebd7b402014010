package androidx.compose.ui.text.style

enum class TextAlign { Start, Center, End, Justify }
enum class TextDecoration { Underline, LineThrough }
enum class TextOverflow { Clip, Ellipsis }
