package androidx.compose.ui.unit

data class Dp(val value: Float) : Comparable<Dp> {
    operator fun plus(other: Dp) = Dp(value + other.value)
    operator fun minus(other: Dp) = Dp(value - other.value)
    operator fun times(other: Float) = Dp(value * other)
    operator fun unaryMinus() = Dp(-value)
    override fun compareTo(other: Dp) = value.compareTo(other.value)
}

class TextUnit

val Int.dp get() = Dp(toFloat())
val Double.dp get() = Dp(toFloat())
val Int.sp get() = TextUnit()
val Double.sp get() = TextUnit()
val Float.sp get() = TextUnit()
val Int.em get() = TextUnit()
val Double.em get() = TextUnit()

fun Dp.coerceIn(least: Dp, most: Dp) = Dp(value.coerceIn(least.value, most.value))

interface Density {
    fun Dp.roundToPx() = Math.round(value)
    fun Dp.toPx() = value
}

class Constraints(val limits: model.Limits)

fun Constraints.offset(horizontal: Int = 0, vertical: Int = 0) =
    Constraints(limits.less(listOf(-horizontal.toFloat(), -vertical.toFloat())))
