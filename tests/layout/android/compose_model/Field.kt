package androidx.compose.foundation.text

import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.graphics.Brush
import androidx.compose.ui.text.TextStyle
import androidx.compose.ui.text.input.*
import model.*

class KeyboardOptions(
    capitalization: KeyboardCapitalization? = null,
    autoCorrectEnabled: Boolean? = null,
    keyboardType: KeyboardType? = null,
    imeAction: ImeAction? = null,
) { companion object { val Default = KeyboardOptions() } }

@Composable fun BasicTextField(
    value: String,
    onValueChange: (String) -> Unit,
    modifier: Modifier = Modifier,
    enabled: Boolean = true,
    textStyle: TextStyle = TextStyle(),
    keyboardOptions: KeyboardOptions = KeyboardOptions.Default,
    singleLine: Boolean = false,
    maxLines: Int = if (singleLine) 1 else Int.MAX_VALUE,
    minLines: Int = 1,
    visualTransformation: VisualTransformation = VisualTransformation.None,
    cursorBrush: Brush = Brush(),
    decorationBox: @Composable (innerTextField: @Composable () -> Unit) -> Unit = { it() },
) {
    val shown = visualTransformation.filter(value)
    if (shown.isNotEmpty()) said.add(shown)
    val nodes = nodesOf { decorationBox { emit(listOf()) { textStyle.type.set(shown, it, !singleLine, minLines, maxLines) } } }
    emit(modifier.steps) { box(nodes, it, true) }
}
