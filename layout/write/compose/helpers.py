"""Small declarations that written code may need, by name. Each goes in only if it is used."""

HELPERS = {
    "margin": """\
/** Like padding, but a side may be negative. */
private fun Modifier.margin(
    start: Dp = 0.dp,
    top: Dp = 0.dp,
    end: Dp = 0.dp,
    bottom: Dp = 0.dp,
): Modifier = layout { measurable, constraints ->
    val across = start.roundToPx() + end.roundToPx()
    val down = top.roundToPx() + bottom.roundToPx()
    val room = constraints.offset(-across, -down)
    // Material's controls drop their own least size if they are given any.
    val minWidth = if (constraints.minWidth > 0) room.minWidth else 0
    val minHeight = if (constraints.minHeight > 0) room.minHeight else 0
    val placeable = measurable.measure(room.copy(minWidth = minWidth, minHeight = minHeight))
    layout(maxOf(0, placeable.width + across), maxOf(0, placeable.height + down)) {
        placeable.placeRelative(start.roundToPx(), top.roundToPx())
    }
}""",
    "described": """\
private fun Modifier.described(text: String): Modifier = semantics { contentDescription = text }""",
    "sideBorders": """\
private fun Modifier.sideBorders(
    color: Color,
    start: Dp = 0.dp,
    top: Dp = 0.dp,
    end: Dp = 0.dp,
    bottom: Dp = 0.dp,
): Modifier = drawBehind {
    val (left, right) = if (layoutDirection == LayoutDirection.Ltr) start to end else end to start
    drawRect(color, Offset.Zero, Size(left.toPx(), size.height))
    drawRect(color, Offset.Zero, Size(size.width, top.toPx()))
    drawRect(color, Offset(size.width - right.toPx(), 0f), Size(right.toPx(), size.height))
    drawRect(color, Offset(0f, size.height - bottom.toPx()), Size(size.width, bottom.toPx()))
}""",
    "visibleIf": """\
/** Keeps its room when it is not shown, as an invisible View does. */
private fun Modifier.visibleIf(isVisible: Boolean): Modifier = layout { measurable, constraints ->
    val placeable = measurable.measure(constraints)
    layout(placeable.width, placeable.height) { if (isVisible) placeable.placeRelative(0, 0) }
}""",
    "paintBehind": """\
private fun Modifier.paintBehind(painter: Painter): Modifier =
    drawBehind { with(painter) { draw(size) } }""",
    "pictureBehind": """\
/** In its own proportions. `Modifier.paint` would also change the size of what it lies behind. */
private fun Modifier.pictureBehind(painter: Painter, crops: Boolean = true): Modifier = drawBehind {
    val own = painter.intrinsicSize
    val scales = listOf(size.width / own.width, size.height / own.height)
    val scale = if (crops) scales.max() else scales.min()
    val drawn = Size(own.width * scale, own.height * scale)
    clipRect {
        translate((size.width - drawn.width) / 2, (size.height - drawn.height) / 2) {
            with(painter) { draw(drawn) }
        }
    }
}""",
    "paintInFront": """\
private fun Modifier.paintInFront(painter: Painter): Modifier = drawWithContent {
    drawContent()
    with(painter) { draw(size) }
}""",
    "drawableResource": """\
/** `painterResource` throws for anything but a vector or a bitmap. */
@Composable
private fun drawableResource(id: Int): Painter {
    val context = LocalContext.current
    return remember(context, id) {
        val drawable = requireNotNull(context.getDrawable(id))
        val stated = Size(drawable.intrinsicWidth.toFloat(), drawable.intrinsicHeight.toFloat())
        object : Painter() {
            override val intrinsicSize = if (stated.isEmpty()) Size.Unspecified else stated

            override fun DrawScope.onDraw() {
                drawable.setBounds(0, 0, size.width.toInt(), size.height.toInt())
                drawIntoCanvas { drawable.draw(it.nativeCanvas) }
            }
        }
    }
}""",
    "textSizeResource": """\
@Composable
private fun textSizeResource(id: Int): TextUnit =
    with(LocalDensity.current) { dimensionResource(id).toSp() }""",
    "asInViews": """\
/** Lines as high as a TextView's. Without this, text takes Material's line heights. */
private fun TextStyle.asInViews(): TextStyle = copy(
    lineHeight = TextUnit.Unspecified,
    platformStyle = PlatformTextStyle(includeFontPadding = true),
    lineHeightStyle = null,
)""",
    "SharingRow": """\
/** As in a LinearLayout, a child has its width and a share of the rest. Its id is its weight. */
@Composable
private fun SharingRow(
    modifier: Modifier = Modifier,
    verticalAlignment: Alignment.Vertical = Alignment.Top,
    content: @Composable () -> Unit,
) = Layout(content, modifier) { children, constraints ->
    val own = children.map { it.maxIntrinsicWidth(constraints.maxHeight) }
    val weights = children.map { it.layoutId as? Float ?: 0f }
    val least = maxOf(constraints.minWidth, own.sum())
    val width = if (constraints.hasBoundedWidth) constraints.maxWidth else least
    val unit = if (weights.sum() > 0f) (width - own.sum()) / weights.sum() else 0f
    val ends = weights.runningFold(0f, Float::plus).map { Math.round(it * unit) }
    val placeables = children.mapIndexed { at, child ->
        val share = maxOf(0, own[at] + ends[at + 1] - ends[at])
        child.measure(constraints.copy(minWidth = share, maxWidth = share, minHeight = 0))
    }
    val height = maxOf(constraints.minHeight, placeables.maxOfOrNull { it.height } ?: 0)
    layout(width, height) {
        placeables.fold(0) { x, each ->
            each.placeRelative(x, verticalAlignment.align(each.height, height))
            x + each.width
        }
    }
}""",
    "underline": """\
private fun Modifier.underline(color: Color): Modifier = drawBehind {
    val (inset, y) = 4.dp.toPx() to size.height - 8.dp.toPx()
    drawLine(color, Offset(inset, y), Offset(size.width - inset, y), 1.dp.toPx())
}""",
    "PlainTextField": """\
/** Material's own fields are at least 56 dp high, and bring their own frame. */
@Composable
private fun PlainTextField(
    value: String,
    onValueChange: (String) -> Unit,
    modifier: Modifier = Modifier,
    placeholder: String = "",
    enabled: Boolean = true,
    textStyle: TextStyle = LocalTextStyle.current,
    keyboardOptions: KeyboardOptions = KeyboardOptions.Default,
    visualTransformation: VisualTransformation = VisualTransformation.None,
    singleLine: Boolean = false,
    maxLines: Int = if (singleLine) 1 else Int.MAX_VALUE,
    minLines: Int = 1,
) {
    BasicTextField(
        value = value,
        onValueChange = onValueChange,
        modifier = modifier,
        enabled = enabled,
        textStyle = TextStyle(color = LocalContentColor.current).merge(textStyle),
        keyboardOptions = keyboardOptions,
        singleLine = singleLine,
        maxLines = maxLines,
        minLines = minLines,
        visualTransformation = visualTransformation,
        cursorBrush = SolidColor(MaterialTheme.colorScheme.primary),
    ) { field ->
        Box(contentAlignment = if (singleLine) Alignment.CenterStart else Alignment.TopStart) {
            val faint = MaterialTheme.colorScheme.onSurfaceVariant
            if (value.isEmpty()) Text(placeholder, color = faint, style = textStyle)
            field()
        }
    }
}""",
    "MenuButton": """\
@Composable
private fun MenuButton(label: String, modifier: Modifier = Modifier, \
content: @Composable () -> Unit) {
    var open by rememberSaveable { mutableStateOf(false) }
    Box(modifier) {
        IconButton({ open = true }, Modifier.described(label)) { Text("\\u2630") }
        DropdownMenu(open, onDismissRequest = { open = false }) { content() }
    }
}""",
}
