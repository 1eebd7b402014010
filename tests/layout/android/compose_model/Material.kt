package androidx.compose.material3

import androidx.compose.foundation.*
import androidx.compose.foundation.layout.*
import androidx.compose.foundation.text.KeyboardOptions
import androidx.compose.runtime.Composable
import androidx.compose.ui.*
import androidx.compose.ui.graphics.*
import androidx.compose.ui.graphics.painter.Painter
import androidx.compose.ui.text.TextStyle
import androidx.compose.ui.text.font.*
import androidx.compose.ui.text.input.VisualTransformation
import androidx.compose.ui.text.style.*
import androidx.compose.ui.unit.*
import model.*

typealias Slot = @Composable () -> Unit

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
    minLines: Int = 1,
    style: TextStyle = LocalTextStyle.current,
) {
    if (text.isNotEmpty()) said.add(text.toString())
    val type = style.merge(TextStyle(color, fontSize, fontWeight, fontStyle, fontFamily, letterSpacing, lineHeight = lineHeight)).type
    emit(modifier.steps, takesGivenSize = true) { type.set(text.toString(), it, softWrap, minLines, maxLines) }
}

@Composable fun Icon(painter: Painter, contentDescription: String?, modifier: Modifier = Modifier, tint: Color = Color.Black) =
    Image(painter, contentDescription, if (painter.intrinsicSize.width.isNaN()) modifier.size(24.dp) else modifier)

/** A control takes 48 dp of room each way, wherever it has that much. */
private fun Modifier.touchTarget() = then(Step { limits, inner ->
    val placed = inner(limits)
    val size = both { limits.fit(it, maxOf(48f, placed.size[it])) }
    Placed(size, listOf(both { (size[it] - placed.size[it]) / 2 } to placed))
})

@Composable private fun Labelled(modifier: Modifier, content: @Composable RowScope.() -> Unit) =
    LocalTextStyle.providing(MaterialTheme.typography.labelLarge) { Row(modifier, Arrangement.Center, Alignment.CenterVertically, content) }

class ButtonColors

object ButtonDefaults {
    @Composable fun buttonColors(containerColor: Color? = null, contentColor: Color? = null) = ButtonColors()
    @Composable fun textButtonColors(containerColor: Color? = null, contentColor: Color? = null) = ButtonColors()
    @Composable fun outlinedButtonColors(containerColor: Color? = null, contentColor: Color? = null) = ButtonColors()
    @Composable fun filledTonalButtonColors(containerColor: Color? = null, contentColor: Color? = null) = ButtonColors()
    @Composable fun elevatedButtonColors(containerColor: Color? = null, contentColor: Color? = null) = ButtonColors()
}

@Composable fun Button(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, shape: Shape = Shape(), colors: ButtonColors = ButtonColors(), border: BorderStroke? = null, contentPadding: PaddingValues = PaddingValues(24.dp, 8.dp), content: @Composable RowScope.() -> Unit) =
    Labelled(modifier.touchTarget().defaultMinSize(58.dp, 40.dp).padding(contentPadding), content)
@Composable fun TextButton(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, shape: Shape = Shape(), colors: ButtonColors = ButtonColors(), border: BorderStroke? = null, contentPadding: PaddingValues = PaddingValues(12.dp, 8.dp), content: @Composable RowScope.() -> Unit) =
    Labelled(modifier.touchTarget().defaultMinSize(58.dp, 40.dp).padding(contentPadding), content)
@Composable fun OutlinedButton(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, shape: Shape = Shape(), colors: ButtonColors = ButtonColors(), border: BorderStroke? = null, contentPadding: PaddingValues = PaddingValues(24.dp, 8.dp), content: @Composable RowScope.() -> Unit) =
    Labelled(modifier.touchTarget().defaultMinSize(58.dp, 40.dp).padding(contentPadding), content)
@Composable fun FilledTonalButton(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, shape: Shape = Shape(), colors: ButtonColors = ButtonColors(), border: BorderStroke? = null, contentPadding: PaddingValues = PaddingValues(24.dp, 8.dp), content: @Composable RowScope.() -> Unit) =
    Labelled(modifier.touchTarget().defaultMinSize(58.dp, 40.dp).padding(contentPadding), content)
@Composable fun ElevatedButton(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, shape: Shape = Shape(), colors: ButtonColors = ButtonColors(), border: BorderStroke? = null, contentPadding: PaddingValues = PaddingValues(24.dp, 8.dp), content: @Composable RowScope.() -> Unit) =
    Labelled(modifier.touchTarget().defaultMinSize(58.dp, 40.dp).padding(contentPadding), content)

@Composable fun IconButton(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, content: Slot) = Labelled(modifier.touchTarget().size(40.dp)) { content() }
@Composable fun FilledIconButton(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, content: Slot) = IconButton(onClick, modifier, enabled, content)
@Composable fun FilledTonalIconButton(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, content: Slot) = IconButton(onClick, modifier, enabled, content)
@Composable fun OutlinedIconButton(onClick: () -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, content: Slot) = IconButton(onClick, modifier, enabled, content)
@Composable fun FloatingActionButton(onClick: () -> Unit, modifier: Modifier = Modifier, containerColor: Color? = null, content: Slot) =
    Labelled(modifier.defaultMinSize(56.dp, 56.dp)) { content() }
@Composable fun SmallFloatingActionButton(onClick: () -> Unit, modifier: Modifier = Modifier, containerColor: Color? = null, content: Slot) =
    Labelled(modifier.touchTarget().sizeIn(40.dp, 40.dp)) { content() }
@Composable fun ExtendedFloatingActionButton(onClick: () -> Unit, modifier: Modifier = Modifier, containerColor: Color? = null, content: @Composable RowScope.() -> Unit) =
    Labelled(modifier.defaultMinSize(80.dp, 56.dp).padding(horizontal = 20.dp), content)

@Composable fun AssistChip(onClick: () -> Unit, label: Slot, modifier: Modifier = Modifier, enabled: Boolean = true, leadingIcon: Slot? = null) =
    Labelled(modifier.touchTarget().defaultMinSize(0.dp, 32.dp).padding(horizontal = 16.dp)) { leadingIcon?.invoke(); label() }
@Composable fun FilterChip(selected: Boolean, onClick: () -> Unit, label: Slot, modifier: Modifier = Modifier, enabled: Boolean = true, leadingIcon: Slot? = null) =
    AssistChip(onClick, label, modifier, enabled, leadingIcon)

@Composable private fun Field(shown: String, modifier: Modifier, label: Slot?, supporting: Slot?, lines: Int) =
    Column(modifier.defaultMinSize(280.dp, 56.dp)) {
        Box(Modifier.height((32 + 24 * lines).dp)) { label?.invoke(); Text(shown) }
        if (supporting != null) Box(Modifier.height(20.dp)) { supporting() }
    }

@Composable fun TextField(
    value: String,
    onValueChange: (String) -> Unit,
    modifier: Modifier = Modifier,
    enabled: Boolean = true,
    textStyle: TextStyle = LocalTextStyle.current,
    label: Slot? = null,
    placeholder: Slot? = null,
    leadingIcon: Slot? = null,
    trailingIcon: Slot? = null,
    prefix: Slot? = null,
    suffix: Slot? = null,
    supportingText: Slot? = null,
    isError: Boolean = false,
    visualTransformation: VisualTransformation = VisualTransformation.None,
    keyboardOptions: KeyboardOptions = KeyboardOptions.Default,
    singleLine: Boolean = false,
    maxLines: Int = Int.MAX_VALUE,
    minLines: Int = 1,
) = Field(visualTransformation.filter(value), modifier, label ?: placeholder, supportingText, minLines)

@Composable fun OutlinedTextField(
    value: String,
    onValueChange: (String) -> Unit,
    modifier: Modifier = Modifier,
    enabled: Boolean = true,
    textStyle: TextStyle = LocalTextStyle.current,
    label: Slot? = null,
    placeholder: Slot? = null,
    leadingIcon: Slot? = null,
    trailingIcon: Slot? = null,
    prefix: Slot? = null,
    suffix: Slot? = null,
    supportingText: Slot? = null,
    isError: Boolean = false,
    visualTransformation: VisualTransformation = VisualTransformation.None,
    keyboardOptions: KeyboardOptions = KeyboardOptions.Default,
    singleLine: Boolean = false,
    maxLines: Int = Int.MAX_VALUE,
    minLines: Int = 1,
) = Field(visualTransformation.filter(value), modifier.padding(top = if (label == null) 0.dp else 8.dp), label ?: placeholder, supportingText, minLines)

@Composable private fun Toggle(isOn: Boolean, callback: Any?, modifier: Modifier, width: Int, height: Int) {
    said.add(if (isOn) "[x]" else "[ ]")
    emit((if (callback == null) modifier else modifier.touchTarget()).size(width.dp, height.dp).steps)
}

@Composable fun Checkbox(checked: Boolean, onCheckedChange: ((Boolean) -> Unit)?, modifier: Modifier = Modifier, enabled: Boolean = true) = Toggle(checked, onCheckedChange, modifier, 24, 24)
@Composable fun Switch(checked: Boolean, onCheckedChange: ((Boolean) -> Unit)?, modifier: Modifier = Modifier, enabled: Boolean = true) = Toggle(checked, onCheckedChange, modifier, 52, 32)
@Composable fun RadioButton(selected: Boolean, onClick: (() -> Unit)?, modifier: Modifier = Modifier, enabled: Boolean = true) = Toggle(selected, onClick, modifier, 24, 24)

@Composable fun Slider(value: Float, onValueChange: (Float) -> Unit, modifier: Modifier = Modifier, enabled: Boolean = true, valueRange: ClosedFloatingPointRange<Float> = 0f..1f) =
    Box(modifier.touchTarget().fillMaxWidth())
@Composable fun HorizontalDivider(modifier: Modifier = Modifier, color: Color? = null) = Box(modifier.fillMaxWidth().height(1.dp))
@Composable fun CircularProgressIndicator(modifier: Modifier = Modifier, color: Color? = null) = Box(modifier.size(40.dp))
@Composable fun CircularProgressIndicator(progress: () -> Float, modifier: Modifier = Modifier, color: Color? = null) = Box(modifier.size(40.dp))
@Composable fun LinearProgressIndicator(modifier: Modifier = Modifier, color: Color? = null) = Box(modifier.size(240.dp, 4.dp))
@Composable fun LinearProgressIndicator(progress: () -> Float, modifier: Modifier = Modifier, color: Color? = null) = Box(modifier.size(240.dp, 4.dp))

class CardColors
class CardElevation

object CardDefaults {
    @Composable fun cardColors(containerColor: Color) = CardColors()
    @Composable fun cardElevation(defaultElevation: Dp) = CardElevation()
}

@Composable fun Card(modifier: Modifier = Modifier, shape: Shape = Shape(), colors: CardColors? = null, elevation: CardElevation? = null, border: BorderStroke? = null, content: @Composable ColumnScope.() -> Unit) =
    Column(modifier, content = content)

/** The screen has no system bars here. */
@Composable fun Scaffold(modifier: Modifier = Modifier, containerColor: Color? = null, content: @Composable (PaddingValues) -> Unit) {
    val nodes = nodesOf { content(PaddingValues(0.dp)) }
    emit(modifier.fillMaxSize().steps) {
        check(!askingIntrinsics && INF !in it.max) { "A Scaffold was given infinite room" }
        box(nodes, it, false)
    }
}

class TopAppBarColors
object TopAppBarDefaults { @Composable fun topAppBarColors(containerColor: Color) = TopAppBarColors() }

@ExperimentalMaterial3Api @Composable
fun TopAppBar(title: Slot, modifier: Modifier = Modifier, navigationIcon: Slot = {}, actions: @Composable RowScope.() -> Unit = {}, expandedHeight: Dp = 64.dp, colors: TopAppBarColors? = null) =
    Box(modifier) {
        Row(Modifier.fillMaxWidth().height(expandedHeight), verticalAlignment = Alignment.CenterVertically) {
            Box(Modifier.widthIn(min = 12.dp).padding(start = 4.dp)) { navigationIcon() }
            Box(Modifier.weight(1f).padding(horizontal = 4.dp)) { title() }
            Row(Modifier.padding(end = 4.dp), content = actions)
        }
    }

enum class DrawerValue { Closed, Open }
class DrawerState

@Composable fun rememberDrawerState(initialValue: DrawerValue) = DrawerState()

/** It is always open. */
@Composable fun ModalNavigationDrawer(drawerContent: Slot, modifier: Modifier = Modifier, drawerState: DrawerState = DrawerState(), content: Slot) =
    Box(modifier.fillMaxSize()) { content(); drawerContent() }

/** It is always shut, and takes no room. */
@Composable fun DropdownMenu(expanded: Boolean, onDismissRequest: () -> Unit, content: @Composable ColumnScope.() -> Unit) {}
