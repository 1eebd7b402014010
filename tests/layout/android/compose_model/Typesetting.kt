package model

import kotlin.math.ceil
import kotlin.math.roundToInt

/** Roboto's regular, medium and bold: the advance of each character and the kerning of each pair, in 2048ths. */
var faces = listOf<Map<String, Float>>()

class Type(val size: Float, val weight: Int, val tracking: Float, val lineHeight: Float?, val isPadded: Boolean, val isTrimmed: Boolean, val isMono: Boolean) {
    fun width(text: String): Float {
        val face = faces[if (weight >= 600) 2 else if (weight >= 500) 1 else 0]
        val units = text.map { face["$it"] ?: if (it >= '\u2e80') 2048f else 1147f }.sum() + text.windowed(2).map { face[it] ?: 0f }.sum()
        return (if (isMono) text.length * 0.6f else units / 2048) * size + tracking * text.length
    }

    private fun lines(paragraph: String, room: Float): Int {
        var (count, line) = 1 to ""
        for (word in paragraph.split(Regex("(?<=[ /-])(?! )"))) {
            if (line.isNotEmpty() && width((line + word).trimEnd()) > room) { count++; line = "" }
            for (letter in word) {
                if (line.isNotEmpty() && letter != ' ' && width(line + letter) > room) { count++; line = "" }
                line += letter
            }
        }
        return count
    }

    /** With font padding, the line height counts only between lines. */
    fun set(text: String, limits: Limits, wraps: Boolean, least: Int, most: Int): Placed {
        val paragraphs = text.split("\n")
        val width = limits.fit(0, ceil(paragraphs.maxOf(::width)))
        val count = paragraphs.sumOf { if (wraps) lines(it, width + 0.01f) else 1 }.coerceIn(least, most)
        val (ascent, descent) = listOf(1900, 500).map { (it * size / 2048).roundToInt().toFloat() }
        val pitch = lineHeight ?: (ascent + descent)
        val above = if (isPadded) ceil(2163 * size / 2048) else if (isTrimmed) ascent else ascent + (pitch - ascent - descent) / 2
        val below = if (isPadded) ceil(555 * size / 2048) else if (isTrimmed) descent else pitch - above
        return Placed(listOf(width, limits.fit(1, above + below + (count - 1) * pitch)), ownBaseline = above)
    }
}
