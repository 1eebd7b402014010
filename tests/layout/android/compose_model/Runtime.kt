package androidx.compose.runtime

import kotlin.reflect.KProperty

@Target(AnnotationTarget.FUNCTION, AnnotationTarget.TYPE, AnnotationTarget.PROPERTY_GETTER) annotation class Composable

class CompositionLocal<T>(var value: T) {
    val current @Composable get() = value

    inline fun <R> providing(inner: T, content: () -> R) = value.let { outer -> value = inner; content().also { value = outer } }
}

@Composable fun <T> remember(key1: Any?, key2: Any?, calculation: () -> T) = calculation()

class MutableState<T>(var value: T)

fun <T> mutableStateOf(value: T) = MutableState(value)
operator fun <T> MutableState<T>.getValue(owner: Any?, property: KProperty<*>) = value
operator fun <T> MutableState<T>.setValue(owner: Any?, property: KProperty<*>, value: T) { this.value = value }
