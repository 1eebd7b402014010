from pbd.surfaces.desktop import DesktopSurface


def test_the_doctor_tries_the_desktop(rig, pbd, monkeypatch):
    assert pbd("doctor", "desktop").exit_code == 0
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=no-bus-here")
    done = pbd("doctor", "desktop")
    assert done.exit_code == 1
    assert "Install at-spi2-core" in done.stdout


def test_without_accessibility_recording_says_why_it_uses_positions(rig, monkeypatch):
    monkeypatch.setenv("NO_AT_BRIDGE", "1")
    with DesktopSurface() as surface:
        assert "pictures and positions, as NO_AT_BRIDGE" in surface.hint
