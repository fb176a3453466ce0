"""The only code that touches mss, pyautogui or the window system."""
