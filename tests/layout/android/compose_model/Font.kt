package androidx.compose.ui.text.font

class Font(resId: Int)
class FontFamily(vararg fonts: Font) { companion object { val Serif = FontFamily(); val Monospace = FontFamily() } }
enum class FontStyle { Normal, Italic }
enum class FontWeight { Thin, ExtraLight, Light, Normal, Medium, SemiBold, Bold, ExtraBold, Black }
