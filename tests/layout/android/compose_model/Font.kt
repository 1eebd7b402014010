package androidx.compose.ui.text.font

enum class FontFamily { Serif, Monospace }
enum class FontStyle { Italic }
enum class FontWeight { Thin, ExtraLight, Light, Normal, Medium, SemiBold, Bold, ExtraBold, Black }
