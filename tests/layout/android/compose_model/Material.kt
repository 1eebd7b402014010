package androidx.compose.material3

import androidx.compose.foundation.layout.*
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.graphics.*
import androidx.compose.ui.text.font.*
import androidx.compose.ui.text.style.*
import androidx.compose.ui.unit.*
import model.*

object MaterialTheme {
    object colorScheme { val surfaceVariant = Color.White; val outline = Color.Black }
    object shapes { val small = Shape(); val medium = Shape() }
}

@Composable fun MaterialTheme(content: @Composable () -> Unit) = content()

/** Compose has one for a String and one for an AnnotatedString. */
@Composable fun Text(
    text: CharSequence,
    modifier: Modifier = Modifier,
    color: Color? = null,
    fontSize: TextUnit? = null,
    fontStyle: FontStyle? = null,
    fontWeight: FontWeight? = null,
    fontFamily: FontFamily? = null,
    letterSpacing: TextUnit? = null,
    textDecoration: TextDecoration? = null,
    textAlign: TextAlign? = null,
    lineHeight: TextUnit? = null,
    overflow: TextOverflow? = null,
    softWrap: Boolean = true,
    maxLines: Int = Int.MAX_VALUE,
) {
    texts.add(text.toString())
    emit(modifier.steps, isText = true)
}

@Composable fun Button(
    onClick: () -> Unit,
    modifier: Modifier = Modifier,
    contentPadding: PaddingValues? = null,
    content: @Composable RowScope.() -> Unit,
) {
    nodesOf { RowScope().content() }
    emit(modifier.steps, isText = true)
}

@Composable fun OutlinedTextField(
    value: String,
    onValueChange: (String) -> Unit,
    modifier: Modifier = Modifier,
    placeholder: @Composable (() -> Unit)? = null,
    singleLine: Boolean = false,
) {
    nodesOf { placeholder?.invoke() }
    emit(modifier.steps, isText = true)
}

@Composable fun Checkbox(checked: Boolean, onCheckedChange: ((Boolean) -> Unit)?, modifier: Modifier = Modifier) = emit(modifier.steps)
@Composable fun Switch(checked: Boolean, onCheckedChange: ((Boolean) -> Unit)?, modifier: Modifier = Modifier) = emit(modifier.steps)

@Composable fun IconButton(onClick: () -> Unit, modifier: Modifier = Modifier, content: @Composable () -> Unit) = emit(modifier.steps)

/** It is always shut, and takes no room. */
@Composable fun DropdownMenu(expanded: Boolean, onDismissRequest: () -> Unit, content: @Composable ColumnScope.() -> Unit) {}
