def test_the_doctor_tries_the_desktop(rig, pbd, monkeypatch):
    assert pbd("doctor", "desktop").exit_code == 0
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=no-bus-here")
    done = pbd("doctor", "desktop")
    assert done.exit_code == 1
    assert "Install at-spi2-core" in done.stdout
