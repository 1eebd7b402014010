package androidx.compose.material3

import androidx.compose.runtime.*
import androidx.compose.ui.graphics.*
import androidx.compose.ui.text.TextStyle
import androidx.compose.ui.text.font.FontWeight
import androidx.compose.ui.text.style.LineHeightStyle
import androidx.compose.ui.unit.sp

@RequiresOptIn annotation class ExperimentalMaterial3Api

class ColorScheme(
    val primary: Color = Color.White,
    val onPrimary: Color = Color.White,
    val primaryContainer: Color = Color.White,
    val onPrimaryContainer: Color = Color.White,
    val secondary: Color = Color.White,
    val onSecondary: Color = Color.White,
    val secondaryContainer: Color = Color.White,
    val onSecondaryContainer: Color = Color.White,
    val tertiary: Color = Color.White,
    val onTertiary: Color = Color.White,
    val tertiaryContainer: Color = Color.White,
    val onTertiaryContainer: Color = Color.White,
    val error: Color = Color.White,
    val onError: Color = Color.White,
    val errorContainer: Color = Color.White,
    val onErrorContainer: Color = Color.White,
    val background: Color = Color.White,
    val onBackground: Color = Color.White,
    val surface: Color = Color.White,
    val onSurface: Color = Color.White,
    val surfaceVariant: Color = Color.White,
    val onSurfaceVariant: Color = Color.White,
    val surfaceContainer: Color = Color.White,
    val surfaceContainerLowest: Color = Color.White,
    val surfaceContainerLow: Color = Color.White,
    val surfaceContainerHigh: Color = Color.White,
    val surfaceContainerHighest: Color = Color.White,
    val outline: Color = Color.White,
    val outlineVariant: Color = Color.White,
    val inverseSurface: Color = Color.White,
    val inverseOnSurface: Color = Color.White,
    val inversePrimary: Color = Color.White,
)

// In Material these are functions, which take the same names.
typealias lightColorScheme = ColorScheme
typealias darkColorScheme = ColorScheme

private fun role(size: Int, lineHeight: Int, tracking: Double, weight: FontWeight = FontWeight.Normal) =
    TextStyle(fontSize = size.sp, fontWeight = weight, letterSpacing = tracking.sp, lineHeight = lineHeight.sp, lineHeightStyle = LineHeightStyle())

class Typography(
    val displayLarge: TextStyle = role(57, 64, -0.2),
    val displayMedium: TextStyle = role(45, 52, 0.0),
    val displaySmall: TextStyle = role(36, 44, 0.0),
    val headlineLarge: TextStyle = role(32, 40, 0.0),
    val headlineMedium: TextStyle = role(28, 36, 0.0),
    val headlineSmall: TextStyle = role(24, 32, 0.0),
    val titleLarge: TextStyle = role(22, 28, 0.0),
    val titleMedium: TextStyle = role(16, 24, 0.2, FontWeight.Medium),
    val titleSmall: TextStyle = role(14, 20, 0.1, FontWeight.Medium),
    val bodyLarge: TextStyle = role(16, 24, 0.5),
    val bodyMedium: TextStyle = role(14, 20, 0.2),
    val bodySmall: TextStyle = role(12, 16, 0.4),
    val labelLarge: TextStyle = role(14, 20, 0.1, FontWeight.Medium),
    val labelMedium: TextStyle = role(12, 16, 0.5, FontWeight.Medium),
    val labelSmall: TextStyle = role(11, 16, 0.5, FontWeight.Medium),
)

class Shapes { val small = Shape(); val medium = Shape() }

private val LocalTypography = CompositionLocal(Typography())
val LocalTextStyle = CompositionLocal(TextStyle())
val LocalContentColor = CompositionLocal(Color.Black)

object MaterialTheme {
    val colorScheme @Composable get() = ColorScheme()
    val typography @Composable get() = LocalTypography.current
    val shapes @Composable get() = Shapes()
}

@Composable fun MaterialTheme(colorScheme: ColorScheme = ColorScheme(), typography: Typography = Typography(), content: @Composable () -> Unit) =
    LocalTypography.providing(typography) { LocalTextStyle.providing(typography.bodyLarge) { content() } }
