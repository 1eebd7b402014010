package androidx.compose.ui.text.input

enum class ImeAction { Done, Go, Next, Previous, Search, Send }
enum class KeyboardCapitalization { Characters, Words, Sentences }
enum class KeyboardType { Number, Decimal, Phone, Uri, Email, Password, NumberPassword }

open class VisualTransformation(val filter: (String) -> String) { companion object { val None = VisualTransformation { it } } }
class PasswordVisualTransformation : VisualTransformation({ "\u2022".repeat(it.length) })
