"""The names that written code takes from Compose and Android."""

from __future__ import annotations

import re

from layout.write.compose.kotlin import bare

_COMPOSE = {
    "foundation": "BorderStroke Image background border clickable horizontalScroll "
    "rememberScrollState verticalScroll",
    "foundation.layout": "Arrangement Box BoxWithConstraints Column ColumnScope "
    "ExperimentalLayoutApi FlowRow IntrinsicSize PaddingValues Row RowScope Spacer WindowInsets "
    "aspectRatio consumeWindowInsets fillMaxHeight fillMaxSize fillMaxWidth height heightIn "
    "imePadding offset padding requiredSize size sizeIn width widthIn wrapContentHeight "
    "wrapContentSize wrapContentWidth",
    "foundation.lazy": "LazyColumn LazyListScope LazyRow itemsIndexed",
    "foundation.lazy.grid": "GridCells LazyGridScope LazyHorizontalGrid LazyVerticalGrid",
    "foundation.pager": "HorizontalPager PagerState VerticalPager rememberPagerState",
    "foundation.selection": "selectable selectableGroup toggleable",
    "foundation.shape": "CircleShape RoundedCornerShape",
    "foundation.text": "BasicTextField KeyboardOptions",
    "foundation.text.selection": "SelectionContainer",
    "material3": "AssistChip Button ButtonDefaults Card CardDefaults Checkbox "
    "CircularProgressIndicator DrawerState DrawerValue DropdownMenu ElevatedButton "
    "ExperimentalMaterial3Api ExtendedFloatingActionButton FilledTonalButton FilterChip "
    "FilledIconButton FilledTonalIconButton FloatingActionButton HorizontalDivider Icon "
    "IconButton OutlinedIconButton LinearProgressIndicator "
    "LocalContentColor LocalTextStyle MaterialTheme ModalNavigationDrawer OutlinedButton "
    "OutlinedTextField RadioButton Scaffold Slider SmallFloatingActionButton Switch Text "
    "TextButton TextField TopAppBar TopAppBarDefaults Typography darkColorScheme "
    "lightColorScheme rememberDrawerState",
    "material3.pulltorefresh": "PullToRefreshBox",
    "runtime": "Composable mutableStateOf remember",
    "runtime.saveable": "rememberSaveable",
    "ui": "Alignment BiasAlignment Modifier",
    "ui.draw": "alpha clip clipToBounds drawBehind drawWithContent rotate scale shadow",
    "ui.geometry": "Offset Size",
    "ui.graphics": "Brush Color ColorFilter RectangleShape SolidColor",
    "ui.graphics.drawscope": "DrawScope clipRect drawIntoCanvas translate",
    "ui.graphics.painter": "ColorPainter Painter",
    "ui.layout": "ContentScale Layout layout layoutId",
    "ui.platform": "LocalContext LocalDensity testTag",
    "ui.res": "colorResource dimensionResource painterResource stringResource",
    "ui.semantics": "Role clearAndSetSemantics heading semantics",
    "ui.text": "LinkAnnotation PlatformTextStyle SpanStyle TextStyle buildAnnotatedString withLink "
    "withStyle",
    "ui.text.font": "Font FontFamily FontStyle FontWeight",
    "ui.text.input": "ImeAction KeyboardCapitalization KeyboardType PasswordVisualTransformation "
    "VisualTransformation",
    "ui.text.style": "TextAlign TextDecoration TextOverflow",
    "ui.tooling.preview": "Preview",
    "ui.unit": "Dp LayoutDirection TextUnit coerceIn dp em sp",
    "ui.viewinterop": "AndroidView",
}
_PACKAGES = {f"androidx.compose.{package}": names for package, names in _COMPOSE.items()} | {
    "android.view": "LayoutInflater",
    "androidx.constraintlayout.compose": "ChainStyle ConstraintLayout Dimension Visibility "
    "atLeast atMost",
}
SYMBOLS = {name: f"{p}.{name}" for p, names in _PACKAGES.items() for name in names.split()}

# These are used without being named, or under a name that something else has too.
_IMPLIED = {
    r" by remember": "compose.runtime.getValue compose.runtime.setValue",
    r"emantics \{ contentDescription =": "compose.ui.semantics.contentDescription",
    r"constraints\.offset\(": "compose.ui.unit.offset",
    r"\.layoutId as": "compose.ui.layout.layoutId",
    r"\.nativeCanvas": "compose.ui.graphics.nativeCanvas",
    r"\.atLeastWrapContent": "constraintlayout.compose.atLeastWrapContent",
    r"\.atMostWrapContent": "constraintlayout.compose.atMostWrapContent",
    r"(?s)Lazy(Column|Row)\b.*\bitems\([a-z]": "compose.foundation.lazy.items",
    r"(?s)Lazy\w+Grid\b.*\bitems\([a-z]": "compose.foundation.lazy.grid.items",
}
_NAME = re.compile(r"(?<![\w.])([A-Z]\w*)|\.(dp|em|sp)\b|(?<!constraints\.)\b([a-z]\w*)(?:\(| \{)")
_EXPERIMENTAL = {
    "ExperimentalLayoutApi": r"\bFlowRow\b",
    "ExperimentalMaterial3Api": r"\b(TopAppBar|PullToRefreshBox)\b",
}


def imports(code: str) -> set[str]:
    code = bare(code)
    found = {
        SYMBOLS[name] for groups in _NAME.findall(code) if (name := "".join(groups)) in SYMBOLS
    }
    for sign, names in _IMPLIED.items():
        found |= {f"androidx.{name}" for name in names.split()} if re.search(sign, code) else set()
    return found


def opt_ins(code: str) -> list[str]:
    needed = [f"{api}::class" for api, sign in _EXPERIMENTAL.items() if re.search(sign, bare(code))]
    return [f"@OptIn({', '.join(needed)})"] * bool(needed)
