package androidx.compose.ui.text

import androidx.compose.ui.graphics.Color
import androidx.compose.ui.text.font.*
import androidx.compose.ui.text.style.*
import androidx.compose.ui.unit.TextUnit

class SpanStyle(
    color: Color? = null,
    fontSize: TextUnit? = null,
    fontStyle: FontStyle? = null,
    fontWeight: FontWeight? = null,
    fontFamily: FontFamily? = null,
    letterSpacing: TextUnit? = null,
    textDecoration: TextDecoration? = null,
)

class PlatformTextStyle(val includeFontPadding: Boolean)

data class TextStyle(
    val color: Color? = null,
    val fontSize: TextUnit? = null,
    val fontWeight: FontWeight? = null,
    val fontStyle: FontStyle? = null,
    val fontFamily: FontFamily? = null,
    val letterSpacing: TextUnit? = null,
    val textDecoration: TextDecoration? = null,
    val lineHeight: TextUnit? = null,
    val platformStyle: PlatformTextStyle? = null,
    val lineHeightStyle: LineHeightStyle? = null,
) {
    fun merge(other: TextStyle) = other.copy(
        fontSize = other.fontSize ?: fontSize,
        fontWeight = other.fontWeight ?: fontWeight,
        fontFamily = other.fontFamily ?: fontFamily,
        letterSpacing = other.letterSpacing ?: letterSpacing,
        lineHeight = other.lineHeight ?: lineHeight,
        platformStyle = other.platformStyle ?: platformStyle,
        lineHeightStyle = other.lineHeightStyle ?: lineHeightStyle,
    )

    val type get() = (fontSize?.at(1f) ?: 14f).let { size ->
        val weight = 100 * ((fontWeight ?: FontWeight.Normal).ordinal + 1)
        val isPadded = platformStyle?.includeFontPadding == true
        model.Type(size, weight, letterSpacing?.at(size) ?: 0f, lineHeight?.at(size), isPadded, lineHeightStyle == null, fontFamily == FontFamily.Monospace)
    }
}

abstract class LinkAnnotation { class Url(url: String) : LinkAnnotation() }

class Builder(val text: StringBuilder = StringBuilder()) { fun append(more: String) { text.append(more) } }

inline fun buildAnnotatedString(builder: Builder.() -> Unit): CharSequence = Builder().apply(builder).text
inline fun Builder.withStyle(style: SpanStyle, block: Builder.() -> Unit) = block()
inline fun Builder.withLink(link: LinkAnnotation, block: Builder.() -> Unit) = block()
