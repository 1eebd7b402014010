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

class TextStyle(
    color: Color? = null,
    fontSize: TextUnit? = null,
    fontStyle: FontStyle? = null,
    fontWeight: FontWeight? = null,
    fontFamily: FontFamily? = null,
    letterSpacing: TextUnit? = null,
    textDecoration: TextDecoration? = null,
    lineHeight: TextUnit? = null,
)

abstract class LinkAnnotation { class Url(url: String) : LinkAnnotation() }

class Builder(val text: StringBuilder = StringBuilder()) { fun append(more: String) { text.append(more) } }

fun buildAnnotatedString(builder: Builder.() -> Unit): CharSequence = Builder().apply(builder).text
fun Builder.withStyle(style: SpanStyle, block: Builder.() -> Unit) = block()
fun Builder.withLink(link: LinkAnnotation, block: Builder.() -> Unit) = block()
